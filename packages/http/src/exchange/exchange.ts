import type { ResponseHead, SentResponse } from "../host.ts";

/** Happens once. A listener that comes later hears of it at once. */
class Once<Value> {
  happened = false;
  #value: Value | undefined;
  #listeners: ((value: Value) => void)[] | undefined;

  get isAwaited(): boolean {
    return this.#listeners !== undefined;
  }

  listen(listener: (value: Value) => void): void {
    if (this.happened) listener(this.#value as Value);
    else this.#listeners = [...(this.#listeners ?? []), listener];
  }

  fire(value: Value): void {
    if (this.happened) return;
    this.happened = true;
    this.#value = value;
    for (const listener of this.#listeners ?? []) listener(value);
  }
}

/**
 * The course of one request on a host that has no `ServerResponse` to watch, such as a `Request` handler or a
 * WebSocket. The adapter reports each step, and the rules listen.
 */
export abstract class Exchange {
  readonly begun: Once<ResponseHead> = new Once();
  /** The status is known. A stream or a socket can go on long after that. */
  readonly answered: Once<SentResponse | undefined> = new Once();
  readonly ended: Once<SentResponse | undefined> = new Once();
  #sent: SentResponse | undefined;
  #left: Once<void> | undefined;
  #unwatch: (() => void) | undefined;
  readonly #stalls: { ms: number; listener: () => void; timer?: ReturnType<typeof setTimeout> }[] = [];

  abstract hasLeft(): boolean;

  /** Calls back when the client goes, and gives a function that stops watching. */
  protected abstract watchClient(listener: () => void): () => void;

  onLeave(listener: () => void): void {
    if (this.ended.happened) return;
    if (!this.#left) {
      this.#left = new Once();
      if (this.hasLeft()) this.#left.fire();
      else this.#unwatch = this.watchClient(() => this.#leave());
    }
    this.#left.listen(listener);
  }

  onStall(ms: number, listener: () => void): void {
    this.#stalls.push({ ms, listener });
  }

  /** Starts or stops the clock on work that waits for somebody else to take it further. */
  setWaiting(isWaiting: boolean): void {
    for (const stall of this.#stalls) {
      clearTimeout(stall.timer);
      if (!isWaiting || this.ended.happened) continue;
      stall.timer = setTimeout(stall.listener, stall.ms);
      // Deno's timers are numbers.
      stall.timer.unref?.();
    }
  }

  /** The handler is through. If its client has left, so is the work. */
  answer(status: number, bodyLength: number): void {
    if (this.answered.happened) return;
    // Some runtimes make a signal only when it is asked for.
    if (this.#left && this.hasLeft()) this.#leave();
    else this.#sent = { status, bodyLength };
    this.answered.fire(this.#sent);
    if (!this.#sent) this.end();
  }

  /** The handler is through, and nothing of its work goes on. */
  finish(status: number): void {
    this.answer(status, Infinity);
    this.end();
  }

  /** Ends with no answer, as if the client had left. */
  abandon(): void {
    this.#leave();
    this.answered.fire(undefined);
    this.end();
  }

  end(): void {
    this.#unwatch?.();
    this.setWaiting(false);
    this.ended.fire(this.#sent);
  }

  #leave(): void {
    if (this.answered.happened) this.end();
    else this.#left?.fire();
  }
}
