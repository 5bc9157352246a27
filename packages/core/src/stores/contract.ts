// All that the limiter knows of a store: read-only checks go in, and results and receipts come out.
import type { Calendar } from "../calendar/calendar.ts";
import type { FormerWindow } from "../kernel/carry-over.ts";
import type { Details, Figures, Receipt as KernelReceipt, Operation, Verdict } from "../kernel/types.ts";
import type { Fingerprint } from "./hasher.ts";

export type StoreErrorPolicy = "local" | "open" | "closed";

/** A rule's figures as they apply to one request. It is plain data, so two can be compared or swapped. */
export interface Quota extends Figures {
  /** The rule's name. */
  readonly name: string;
  /** Names the record that a store keeps for each of the rule's callers. */
  readonly recordName: string;
  /** Names the counter within that record, by its algorithm and window, such as `fw:1h`. */
  readonly counterName: string;
  /** The `counterName` of the rule's own figures, which a tier's may differ from. */
  readonly ownCounterName: string;
  readonly onStoreError: StoreErrorPolicy;
  /** For a fixed window that does not simply repeat from the epoch. */
  readonly calendar: Calendar | undefined;
  /** The windows that `update` has replaced with this one. A store carries their usage over. */
  readonly formers?: readonly Former[];
}

export interface Former extends FormerWindow {
  readonly counterName: string;
  readonly isPeriod: boolean;
}

/** Proof of a charge, with which it is settled or renewed. Only the store that gave it reads it. */
export interface Receipt extends KernelReceipt {
  /** The charge was made in this process, without the shared store. */
  readonly degraded: boolean;
}

/** One rule's part in an operation, for one caller. */
export interface Check extends Details {
  readonly quota: Quota;
  readonly key: string;
  /** The units that the request spends. For Settle, those that it turned out to spend. */
  readonly cost: number;
  readonly receipt?: Receipt;
  /** The caller's own, in place of the quota's. */
  readonly calendar?: Calendar;
  /** The call gave only other rules a cost, so a bare `settle` passes this one over. */
  readonly keepsCost?: boolean;
}

/** A store's answer to one check. */
export interface Result {
  readonly verdict: Verdict;
  /** The most that the caller may spend at once. An override, a grant or a share can make it differ from the quota's. */
  readonly capacity: number;
  /** For a calendar period, its true length. */
  readonly windowMs: number;
  readonly used: number;
  /** Until the quota is whole again. */
  readonly resetMs: number;
  /** Until the next request would pass: this one if it was refused, else one of a single unit. */
  readonly waitMs: number;
  /** How long an allowed request has to wait for its turn. */
  readonly delayMs: number;
  /** The length of the ban that this refusal started, or 0. */
  readonly banMs: number;
  /** The fractions of `alertAt` that this operation was the first to find reached in the period. */
  readonly thresholds: readonly number[] | undefined;
  /** Answered without the shared store. */
  readonly degraded: boolean;
  /** Set if the operation charged this check, even at a cost of 0. */
  readonly receipt: Receipt | undefined;
}

/**
 * The usual answer, in short: the check was charged within its capacity. It has no overage, alert or slot, and
 * the window is the quota's. It is also the charge's receipt.
 */
export interface Fit extends Receipt, Pick<Result, "capacity" | "resetMs" | "waitMs" | "delayMs"> {
  readonly check: Check;
  readonly remaining: number;
}

/** Likewise for a check that is simply over its limit. Its key's fingerprint spares the tally a second hash. */
export interface Refusal extends Fingerprint, Pick<Result, "capacity" | "used" | "resetMs" | "waitMs"> {
  readonly check: Check;
}

/** A result for each check, in their order. It is a promise only if the store has to wait. */
export type Results = readonly Result[] | Promise<readonly Result[]>;

export interface BlockedCaller {
  /** The rule's name. */
  rule: string;
  /** As events show it. */
  key: string;
  /** When the block or ban ends, in epoch milliseconds. */
  until: number;
}

export interface FoundBlock extends BlockedCaller {
  /** Resets that caller under that rule, although their real key is not known. */
  reset(): Promise<unknown>;
}

export interface StoreEvents {
  /** The shared store, or one shard of it, stopped answering. */
  storeDown: { error: Error; shard: string | undefined };
  storeUp: { downMs: number; shard: string | undefined };
  /** One round trip to the shared store. */
  storeCall: { durationMs: number; operations: number };
}

/** Returns whether anybody listened. */
export type StoreObserver = <Name extends keyof StoreEvents>(name: Name, event: StoreEvents[Name]) => boolean;

/** Hears a result with `thresholds` that no caller is waiting for. */
export type LateAlertListener = (check: Check, result: Result) => void;

export interface StoreStats {
  type: "memory" | "redis" | "hybrid";
  /** False while the shared store, or any shard of it, is down. */
  healthy: boolean;
  /** Counters held in this process. */
  keys: number;
  /** Round trips to the shared store. */
  calls: number;
  outages: number;
}

/** Stores with the same `holder` and `prefix` count in the same records. */
export interface Keyspace {
  readonly holder: object;
  readonly prefix: string;
}

/** Marks our own stores. It is registered, so that one from the CommonJS build fits the ES module build. */
export const STORE: unique symbol = Symbol.for("spillway.store");

/** Where counters live. Make one with `memoryStore`, `redisStore` or `hybridStore`. */
export interface Store {
  readonly [STORE]: true;
  readonly type: StoreStats["type"];
  readonly keyspace: Keyspace;
  /**
   * Carries out an operation on all the checks as one step. It rejects only when an operator's command, such as a
   * reset or a block, did not reach the shared store.
   */
  run(operation: Operation, checks: readonly Check[]): Results;
  /** A quicker `run` for a Consume of one check, which a store that decides in this process can offer. */
  consume?(check: Check): Fit | Refusal | Results;
  /** Goes through the callers whom these rules block now, without holding up decisions. */
  findBlocked(rules: readonly Quota[]): AsyncIterable<FoundBlock>;
  /** Forgets every caller of these rules, and voids their receipts. */
  resetAll(rules: readonly Quota[]): Promise<void>;
  /** The clock that it decides by, where that is in this process. */
  now?(): number;
  /** Tells the observer of outages and round trips, until the function that it gives is called. */
  observe?(observer: StoreObserver): () => void;
  /** Counts this process among those that enforce a rule, until the function that it gives is called. */
  join?(quota: Quota): () => void;
  /** Says who hears of this quota's thresholds when a late reply or a write-back reaches them. */
  onLateAlert?(quota: Quota, listener: LateAlertListener): void;
  stats(): StoreStats;
  /** Resolves once all that was asked of the store so far has been sent and answered, or has been given up on. */
  flush(): Promise<void>;
}
