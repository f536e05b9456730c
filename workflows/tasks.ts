/** Work that goes on in the background, at most once for each key. */
export class Tasks<Key> {
  /** Set when a task ends. */
  changed = false;
  private readonly underWay = new Map<Key, symbol>();

  get idle(): boolean {
    return this.underWay.size === 0;
  }

  keys(): Key[] {
    return [...this.underWay.keys()];
  }

  /** A task deals with its own failures; whatever it leaves undone shows up in the next plan. */
  start(key: Key, task: () => Promise<void>): void {
    if (this.underWay.has(key)) return;
    const token = Symbol();
    this.underWay.set(key, token);
    const end = (): void => {
      if (this.underWay.get(key) === token) this.forget(key);
    };
    task().then(end, end);
  }

  forget(key: Key): void {
    this.underWay.delete(key);
    this.changed = true;
  }
}
