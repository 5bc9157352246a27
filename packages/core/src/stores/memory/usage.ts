/** What some entries hold between them. */
export class Usage {
  keys = 0;
  /** In logs and attachments. */
  bytes = 0;
  readonly #whole: Usage | undefined;

  /** `whole` is the usage that this is a part of. */
  constructor(whole?: Usage) {
    this.#whole = whole;
  }

  add(keys: number, bytes: number): void {
    this.keys += keys;
    this.bytes += bytes;
    this.#whole?.add(keys, bytes);
  }
}
