import { Anchor } from "../../../kernel/types.ts";
import { FORMER_BYTES, Format, type QuotaFields } from "../wire-layout.ts";
import { batch } from "./batch.ts";
import { slackOf } from "./counter.ts";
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
