// What can set one caller apart from the quota that was sent: their period, and a limit of their own.
import { capacityFor, ownLimit } from "../../../kernel/own-limit.ts";
import { beginPeriod } from "../../../kernel/period.ts";
import { Anchor } from "../../../kernel/types.ts";
import { ReplyStatus } from "../wire-layout.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { setmetatable } from "./lua.ts";

/** Lua knows no zones, so the sender gives the period that it expects this server to be in. */
export function applyPeriod({ counter, quota }: ScriptClaim, start: number, end: number): void {
  const { now } = batch;
  if (now < counter.expiresAt) {
    // Format 1 did not store a month's length.
    if (counter.extra === 0 && counter.expiresAt === end) counter.extra = end - start;
  } else if (quota.anchor !== Anchor.Calendar) {
    const begun = start + Math.floor((now - start) / quota.windowMs) * quota.windowMs;
    beginPeriod(counter, begun, begun + quota.windowMs);
  } else if (now >= start && now < end) beginPeriod(counter, start, end);
  else batch.status = ReplyStatus.OtherPeriod;
}

export function applyOwnLimit(claim: ScriptClaim): void {
  const { quota } = claim;
  const limit = ownLimit(claim, batch.now);
  if (limit === quota.limit) return;
  claim.capacity = capacityFor(quota, limit);
  claim.quota = setmetatable({ limit, capacity: claim.capacity }, { __index: quota });
}
