/** Bounds the search for one answer's fault. It counts work and never time, so every machine gives the same mark. */

/** The shader is too long to follow, or is compiled otherwise for some scene. */
export class Unfollowable extends Error {}

/** In operations of a shader, or what takes as long: about two seconds in all. */
const MOST_WORK = 2e8;
/** A step from one site to the next, with the tests that are made of it, takes as long as so many operations. */
const STEP_WORK = 40;

export class Budget {
  #spent = 0;

  spend(work: number): void {
    this.#spent += work;
    if (this.#spent > MOST_WORK) throw new Unfollowable();
  }

  /** For following the flow of values through so many sites. */
  walk = (sites: number): void => this.spend(STEP_WORK * sites);
}
