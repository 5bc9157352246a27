import { beginPeriod } from "../../../kernel/period.ts";
import { Anchor } from "../../../kernel/types.ts";
import { Format, type PeriodFields, ReplyStatus } from "../wire-layout.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { unpackBytes } from "./lua.ts";

/** Lua knows no zones, so the sender gives the period that it expects this server to be in. */
export function applyPeriod(claim: ScriptClaim, at: number): void {
  const { counter, quota } = claim;
  const { now, request } = batch;
  const [start, end, nextEnd] = unpackBytes<PeriodFields>(Format.Period, request, at);
  if (now < counter.expiresAt) {
    // Format 1 did not store a month's length.
    if (counter.extra === 0 && counter.expiresAt === end) counter.extra = end - start;
  } else if (quota.anchor !== Anchor.Calendar) {
    const begun = start + Math.floor((now - start) / quota.windowMs) * quota.windowMs;
    beginPeriod(counter, begun, begun + quota.windowMs);
  } else if (now >= start && now < end) beginPeriod(counter, start, end);
  else if (now >= end && now < nextEnd) beginPeriod(counter, end, nextEnd);
  else batch.status = ReplyStatus.OtherPeriod;
}
