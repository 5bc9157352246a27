// What one run of the script knows. The lists run beside `keys`.
import { type Claim, type Counter, Verdict } from "../../../kernel/types.ts";
import { ReplyStatus } from "../wire-layout.ts";
import type { ScriptCounter, ScriptQuota } from "./counter.ts";
import { EMPTY_LIST } from "./list.ts";
import { KEYS, redis } from "./lua.ts";

export interface ScriptClaim extends Claim {
  quota: ScriptQuota;
  keyIndex: number;
  /** Set if its record is more than this counter alone. */
  isFull: boolean;
  counter: ScriptCounter;
}

export const batch = {
  now: 0,
  generation: 0,
  request: "",
  /** The position after the last check. */
  checksEnd: 0,
  quotas: [] as ScriptQuota[],
  /** Its parts. The first is kept for the header. */
  reply: undefined as unknown as string[],
  replyLength: 1,
  keys: KEYS,
  /** What each key held as the script began. */
  stored: undefined as unknown as (string | false)[],
  /** What it holds now, but for any newer head. */
  values: undefined as unknown as (string | false)[],
  /** The same as `values`, or else a counter's new head. */
  heads: undefined as unknown as (string | false)[],
  /** Set if `values` may hold only the start of a long record. */
  mayBeCut: false,
  /** `SET … KEEPTTL` came with Redis 6, as `setresp` did. It costs half as much as setting an expiry. */
  keepsTtl: redis.setresp !== undefined,
  /** Set by the long path, whose functions are not even defined until it is taken. */
  writeFullRecords: undefined as (() => void) | undefined,
  /** Anything but Done stops the script before it writes. */
  status: ReplyStatus.Done as ReplyStatus,
};

/** Naming every field sizes a table at once. */
export function newClaim(quota: ScriptQuota, keyIndex: number, cost: number): ScriptClaim {
  const counter = {
    expiresAt: 0,
    storedExpiresAt: 0,
    used: 0,
    extra: 0,
    generation: 0,
    log: EMPTY_LIST,
    height: 0,
    changed: false,
  };
  return {
    quota,
    keyIndex,
    cost,
    details: {},
    counter,
    isFull: false,
    verdict: Verdict.Allowed,
    used: 0,
    waitMs: 0,
    delayMs: 0,
    banMs: 0,
    alerts: 0,
  } as unknown as ScriptClaim;
}

/** Makes the counter a new one, which no receipt so far refers to. */
export function startCounter(counter: Counter): void {
  batch.generation = (batch.generation + 1) % 65_536;
  counter.generation = batch.generation;
  counter.expiresAt = 0;
  counter.used = 0;
  counter.extra = 0;
  counter.log = EMPTY_LIST;
}
