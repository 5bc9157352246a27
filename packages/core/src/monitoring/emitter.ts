import { show } from "../config/error.ts";
import { readChoice, readFunction } from "../config/values.ts";

export function warn(code: string, message: string): void {
  process.emitWarning(message, { type: "SpillwayWarning", code });
}

/** Reports what a user's function threw, where there is nobody left to throw it to. */
export function warnOfFailure(code: string, message: string, error: unknown): void {
  warn(code, `${message} ${error instanceof Error ? error.stack : show(error)}`);
}

type Listener<Event> = (event: Event) => unknown;

/** Unlike Node's emitter, it keeps a listener that throws or rejects from the request and from other listeners. */
export class Emitter<Events> {
  readonly #names: readonly (keyof Events & string)[];
  #listeners: { [Name in keyof Events]?: Listener<Events[Name]>[] } = {};
  #warned = false;

  constructor(names: readonly (keyof Events & string)[]) {
    this.#names = names;
  }

  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): void {
    const known = readChoice("event", name, this.#names) as Name;
    this.#listeners[known] = [...(this.#listeners[known] ?? []), readFunction("listener", listener)];
  }

  off<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): void {
    const known = readChoice("event", name, this.#names) as Name;
    const others = this.#listeners[known]?.filter((other) => other !== listener);
    this.#listeners[known] = others?.length ? others : undefined;
  }

  has(name: keyof Events): boolean {
    return this.#listeners[name] !== undefined;
  }

  /** Returns whether anybody listened. */
  emit<Name extends keyof Events>(name: Name, event: Events[Name]): boolean {
    const listeners = this.#listeners[name];
    if (!listeners) return false;
    for (const listener of listeners) {
      try {
        const result = listener(event);
        if (result instanceof Promise) result.catch((error) => this.#report(name, error));
      } catch (error) {
        this.#report(name, error);
      }
    }
    return true;
  }

  #report(name: keyof Events, error: unknown): void {
    if (this.#warned) return;
    this.#warned = true;
    const message = `A "${String(name)}" listener failed. Later failures are not reported.`;
    warnOfFailure("LISTENER_FAILED", message, error);
  }
}
