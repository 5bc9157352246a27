import { hash } from "node:crypto";
import { statusAfterReset } from "../../kernel/status.ts";
import type { Kind, Status } from "../../kernel/types.ts";
import type { Check, Former, Quota } from "../contract.ts";
import type { Fingerprint } from "../hasher.ts";
import type { Shard } from "./shard.ts";
import { Table } from "./table.ts";

/** Windows can come with each request. Past this many in use, `reset` no longer finds the oldest. */
const MAX_WINDOWS = 10_000;

/** What sets one algorithm and window's counters apart from the rule's others. */
export interface Window {
  readonly kind: Kind;
  readonly windowMs: number;
  /** Mixed into a caller's fingerprint. */
  readonly salt: Fingerprint;
}

/**
 * All that a store holds for one rule. A caller's status is kept under their fingerprint, and each of their counters
 * under that fingerprint with the window's salt.
 */
export class RuleTable extends Table {
  /** No status outlives this, so most rules never look for one. */
  statusesUntil = 0;
  /** How many entries it has added since the store became full. */
  pressure = 0;
  /** Set once the store has let go of it. */
  isRetired = false;
  readonly #windows = new Map<string, Window>();

  windowOf(kind: Kind, { counterName, windowMs }: Quota | Former): Window {
    let window = this.#windows.get(counterName);
    if (!window) {
      const digest = hash("sha256", counterName, "buffer");
      window = { kind, windowMs, salt: { high: digest.readInt32LE(0), low: digest.readInt32LE(4) } };
      this.#windows.set(counterName, window);
      if (this.#windows.size > MAX_WINDOWS) this.#windows.delete(this.#windows.keys().next().value as string);
    }
    return window;
  }

  statusOf({ high, low }: Fingerprint): Status | undefined {
    const shard = this.shardOf(low);
    return shard.attachment(shard.find(high, low | 1)) as Status | undefined;
  }

  /** As `statusOf`, but it does not look once every status has lapsed. */
  statusAt(caller: Fingerprint, now: number): Status | undefined {
    return now < this.statusesUntil ? this.statusOf(caller) : undefined;
  }

  reset(caller: Fingerprint, now: number): void {
    const status = this.statusOf(caller);
    if (status && now < status.overrideUntil) {
      const shard = this.shardOf(caller.low);
      shard.attach(shard.find(caller.high, caller.low | 1), statusAfterReset(status));
    } else this.remove(caller.high, caller.low | 1);
    for (const { salt } of this.#windows.values())
      this.remove(caller.high ^ salt.high, (caller.low ^ salt.low) | 1);
  }

  findWindow({ quota, longerThanMs = 0 }: Check, caller: Fingerprint, now: number): number {
    let shortest = Infinity;
    for (const { kind, windowMs, salt } of this.#windows.values()) {
      if (kind !== quota.kind || windowMs <= longerThanMs || windowMs >= shortest) continue;
      const low = (caller.low ^ salt.low) | 1;
      const shard = this.shardOf(low);
      if (now < shard.expiresAt(shard.find(caller.high ^ salt.high, low))) shortest = windowMs;
    }
    return shortest < Infinity ? shortest : 0;
  }
}

export function blockedIn(shard: Shard, now: number): { caller: Fingerprint; status: Status }[] {
  const found = [];
  for (let slot = 0; slot < shard.capacity; slot++) {
    const status = shard.attachment(slot);
    if (status && "blockedUntil" in status && now < status.blockedUntil)
      found.push({ caller: shard.fingerprint(slot), status });
  }
  return found;
}
