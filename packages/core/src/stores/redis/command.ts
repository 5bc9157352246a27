import type { Operation } from "../../kernel/types.ts";
import type { Check } from "../contract.ts";

/** The commands that are made in one turn of the event loop. */
export interface Turn {
  /** From when their wait counts. It is Infinity until the turn ends. */
  waitsFrom: number;
}

/** One call of the store's `run`, on its way to Redis. A script carries out many. */
export interface Command {
  readonly operation: Operation;
  readonly checks: readonly Check[];
  /** For each check, the start of its caller's key names. */
  readonly keyPrefixes: readonly string[];
  /** Set once it has been queued, so that a detour does not start its wait anew. */
  readonly turn?: Turn;
}
