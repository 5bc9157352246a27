// A counter as it is stored: a head, and any log.
import { Grain } from "../../../kernel/algorithms/sliding-window.ts";
import { type Counter, type Figures, Kind } from "../../../kernel/types.ts";
import { Bytes, type HeadFields, Shape, Stored } from "../stored-format.ts";
import { EMPTY_LIST, listIn } from "./list.ts";
import { pack, unpackBytes } from "./lua.ts";

export interface ScriptQuota extends Figures {
  /** With the kind, it tells a record's counters apart. A calendar period's is negative. */
  readonly storedWindow: number;
  readonly slackMs: number;
  readonly recordNameLength: number;
  readonly oldCounterName: string;
  readonly oldStatusName: string;
  /** Where the request has its former windows. */
  readonly formers: { at: number; count: number } | undefined;
}

export type CounterId = Pick<ScriptQuota, "kind" | "storedWindow">;

export interface ScriptCounter extends Counter {
  /** Its `expiresAt` as it was loaded. */
  storedExpiresAt: number;
}

const enum Slack {
  LeastMs = 1000,
}

/**
 * Setting an expiry doubles the cost of a write, and a log's moves with each charge. So its key expires at the next
 * multiple of this, which seldom changes.
 */
export function slackOf(kind: Kind, windowMs: number): number {
  const keepsLog = kind === Kind.SlidingWindow || kind === Kind.SlidingLog || kind === Kind.Concurrency;
  return keepsLog ? Math.max(Slack.LeastMs, Math.ceil(windowMs / Grain.Window)) : 1;
}

/** Returns whether `value` is this quota's counter. `head` is its head, which may be newer than the value's own. */
export function readCounter(counter: ScriptCounter, quota: CounterId, head: string, value: string): boolean {
  const size = value.length;
  if (size !== Bytes.ShortHead && (size < Bytes.Head || (size - Bytes.Head) % 8 > 1)) return false;
  const [shape, generation, window, expiresAt, used, extra] = unpackBytes<HeadFields>(
    size === Bytes.ShortHead ? Stored.ShortHead : Stored.Head,
    head,
    1,
  );
  if (shape !== Shape.Counter + quota.kind || window !== quota.storedWindow) return false;
  counter.generation = generation;
  counter.expiresAt = expiresAt;
  counter.storedExpiresAt = expiresAt;
  counter.used = used;
  if (size === Bytes.ShortHead) {
    counter.extra = 0;
    counter.log = EMPTY_LIST;
  } else {
    counter.extra = extra;
    counter.log = listIn(value, Bytes.Head);
  }
  return true;
}

export function headOf(counter: Counter, quota: ScriptQuota): string {
  const { generation, expiresAt, used, extra } = counter;
  const format = extra === 0 ? Stored.ShortHead : Stored.Head;
  return pack<HeadFields>(
    format,
    Shape.Counter + quota.kind,
    generation,
    quota.storedWindow,
    expiresAt,
    used,
    extra,
  );
}
