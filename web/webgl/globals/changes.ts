/** Changes to other people's objects, which can all be taken back. */
export class Changes {
  private readonly undoings: (() => void)[] = [];

  /** Gives `holder` each property of `members`, getters and setters included. */
  set<Holder extends object>(holder: Holder, members: object & ThisType<Holder>): void {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
      const earlier = Object.getOwnPropertyDescriptor(holder, name);
      Object.defineProperty(holder, name, { ...member, enumerable: earlier?.enumerable ?? false });
      this.onUndo(() =>
        earlier ? Object.defineProperty(holder, name, earlier) : Reflect.deleteProperty(holder, name),
      );
    }
  }

  /** Gives `holder` only those that it lacks. */
  fill(holder: object, members: object): void {
    const lacking = Object.entries(members).filter(([name]) => Reflect.get(holder, name) === undefined);
    this.set(holder, Object.fromEntries(lacking));
  }

  onUndo(undoing: () => void): void {
    this.undoings.push(undoing);
  }

  undo(): void {
    for (const undoing of this.undoings.splice(0).reverse()) undoing();
  }
}
