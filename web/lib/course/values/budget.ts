/** Bounds the search for one answer's fault. It counts work and never time, so every machine gives the same mark. */

/** The shader is too long to follow, or is compiled otherwise for some scene. */
export class Unfollowable extends Error {}

/** In operations of a shader, or what takes as long: about a second in all. */
const MOST_WORK = 1.5e8;

export class Budget {
  spent = 0;

  spend(work: number): void {
    this.spent += work;
    if (this.spent > MOST_WORK) throw new Unfollowable();
  }
}
