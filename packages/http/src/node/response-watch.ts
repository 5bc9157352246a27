import type { IncomingMessage, ServerResponse } from "node:http";
import type { SentResponse } from "../host.ts";
import { isClosed, onClosed } from "./closing.ts";
import { onUpgradeAnswer } from "./upgrade.ts";

type EndListener = (sent: SentResponse | undefined) => void;

/** Not a WeakMap: its values outlive V8's quick collections, and each would keep a whole request alive. */
const WATCH: unique symbol = Symbol("spillway.watch");

type Watched = ServerResponse & { [WATCH]?: ResponseWatch };

/** The response's one watch, however many middlewares listen. */
export function watch(request: IncomingMessage, response: Watched): ResponseWatch {
  response[WATCH] ??= new ResponseWatch(request, response);
  return response[WATCH];
}

/** The response's watch, if anybody is listening. */
export function watchOf(response: Watched): ResponseWatch | undefined {
  return response[WATCH];
}

/**
 * Tells when a request's work ends and when its client leaves. Node's events follow the connection, not the work:
 * they come early when a client hangs up, and never when one stops reading. So it watches the app's own calls.
 */
export class ResponseWatch {
  readonly #response: ServerResponse;
  readonly #endListeners: EndListener[] = [];
  readonly #leaveListeners: (() => void)[] = [];
  #bodyLength = 0;
  #ending = false;
  /** The handler is through, or has begun to stream. What is left to do ends with the client. */
  #handedOver = false;
  #left = false;
  #ended = false;

  constructor(request: IncomingMessage, response: ServerResponse) {
    this.#response = response;
    if (response.writableEnded || isClosed(request, response)) this.#closed();
    else onClosed(request, response, () => this.#closed());
    const handOver = (): void => this.handOver();
    response.on("pipe", handOver);
    onUpgradeAnswer(request, handOver);

    const { write, end, destroy } = response;
    const watchWrite = (...parts: unknown[]) => {
      // Some responses write their last chunk by way of `write`.
      if (!this.#ending) this.#bodyLength += lengthOf(parts[0]);
      this.handOver();
      return Reflect.apply(write, response, parts);
    };
    const watchEnd = (...parts: unknown[]) => {
      if (isClosed(request, response)) this.#closed();
      this.#ending = true;
      this.#bodyLength += lengthOf(parts[0]);
      const result = Reflect.apply(end, response, parts);
      this.#end();
      return result;
    };
    // Only the app calls this, when it gives up on the response.
    const watchDestroy = (error?: Error) => {
      this.handOver();
      return destroy.call(response, error);
    };
    // Not written in place: V8 puts such a function in old space, from where it keeps the whole request alive.
    response.write = watchWrite;
    response.end = watchEnd;
    response.destroy = watchDestroy;
  }

  onEnd(listener: EndListener): void {
    if (this.#ended) listener(this.#sent());
    else this.#endListeners.push(listener);
  }

  onLeave(listener: () => void): void {
    if (this.#left) listener();
    else if (!this.#ended) this.#leaveListeners.push(listener);
  }

  /** Says that the handler has done its part, for a framework that writes nothing to a client that has left. */
  handOver(): void {
    this.#handedOver = true;
    if (this.#left) this.#end();
  }

  #closed(): void {
    if (this.#ended || this.#left) return;
    if (!this.#ending && !this.#response.writableEnded) {
      this.#left = true;
      for (const listener of this.#leaveListeners.splice(0)) listener();
      if (!this.#handedOver && !this.#response.headersSent) return;
    }
    this.#end();
  }

  #end(): void {
    this.#ended = true;
    for (const listener of this.#endListeners.splice(0)) listener(this.#sent());
  }

  #sent(): SentResponse | undefined {
    return this.#left ? undefined : { status: this.#response.statusCode, bodyLength: this.#bodyLength };
  }
}

/** A callback can stand in the chunk's place. */
function lengthOf(chunk: unknown): number {
  return typeof chunk === "string" || chunk instanceof Uint8Array ? chunk.length : 0;
}
