import { Anchor } from "../../../kernel/types.ts";
import { FORMER_BYTES, Format, type QuotaFields } from "../wire-layout.ts";
import { batch } from "./batch.ts";
import { type ScriptQuota, slackOf } from "./counter.ts";
import { unpackBytes } from "./lua.ts";

/** Adds a quota to the batch, and gives the position after it. */
export function readQuota(request: string, at: number): number {
  const [
    kind,
    anchor,
    shadow,
    limit,
    windowMs,
    capacity,
    maxDelayMs,
    overage,
    after,
    withinMs,
    forMs,
    maxMs,
    recordNameLength,
    oldCounterName,
    oldStatusName,
    alertCount,
    formerCount,
    fractionsAt,
  ] = unpackBytes<QuotaFields>(Format.Quota, request, at);
  const alertAt: number[] | undefined = alertCount > 0 ? [] : undefined;
  let end = fractionsAt;
  for (let index = 0; index < alertCount; index++)
    [(alertAt as number[])[index], end] = unpackBytes(Format.Fraction, request, end);
  batch.quotas[batch.quotas.length] = {
    kind,
    limit,
    windowMs,
    capacity,
    maxDelayMs,
    anchor,
    overage,
    alertAt,
    shadow: shadow === 1,
    ban: after > 0 ? { after, withinMs, forMs, maxMs } : undefined,
    storedWindow: anchor === Anchor.Calendar ? -windowMs : windowMs,
    slackMs: slackOf(kind, windowMs),
    recordNameLength,
    oldCounterName,
    oldStatusName,
    formers: formerCount > 0 ? { at: end, count: formerCount } : undefined,
  };
  return end + formerCount * FORMER_BYTES;
}

/** Copies what the short path reads, since a local is read in a third of the time of a table's field. */
export function copyQuota(
  from: ScriptQuota,
  to: { -readonly [Field in keyof ScriptQuota]: ScriptQuota[Field] },
): void {
  to.kind = from.kind;
  to.limit = from.limit;
  to.windowMs = from.windowMs;
  to.capacity = from.capacity;
  to.maxDelayMs = from.maxDelayMs;
  to.anchor = from.anchor;
  to.overage = from.overage;
  to.shadow = from.shadow;
  to.ban = from.ban;
  to.storedWindow = from.storedWindow;
  to.slackMs = from.slackMs;
  to.recordNameLength = from.recordNameLength;
  to.oldCounterName = from.oldCounterName;
  to.oldStatusName = from.oldStatusName;
}
