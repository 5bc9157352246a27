/** The keys of one script, each once. */
export class KeyList {
  readonly names: string[] = [];
  /** The last key of each caller. A caller's prefix has its hash at hand, and a whole name would have to be hashed. */
  readonly #lastOfCaller = new Map<string, number>();
  /** For each key, its caller's one before, or -1. */
  readonly #previous: number[] = [];
  readonly #recordNames: string[] = [];

  /** Adds the key if it is new. */
  indexOf(keyPrefix: string, recordName: string): number {
    const last = this.#lastOfCaller.get(keyPrefix) ?? -1;
    for (let index = last; index >= 0; index = this.#previous[index]) {
      if (this.#recordNames[index] === recordName) return index;
    }
    const index = this.names.push(keyPrefix + recordName) - 1;
    this.#lastOfCaller.set(keyPrefix, index);
    this.#previous.push(last);
    this.#recordNames.push(recordName);
    return index;
  }
}
