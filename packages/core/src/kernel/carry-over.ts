// Keeps a caller's usage when `update` gives a rule another window, and with it another counter. The former counter is
// left as it is, for any process that has yet to be updated.
import { lengthOfWindow } from "./period.ts";
import { Anchor, type Claim, type Counter, type Figures, Kind } from "./types.ts";

export interface FormerWindow {
  readonly windowMs: number;
  /** When the rule left it. */
  readonly changedAt: number;
}

export function isBucket({ kind }: Figures): boolean {
  return kind === Kind.TokenBucket || kind === Kind.Gcra || kind === Kind.LeakyBucket;
}

/** From this moment nothing that was spent before the last change can count, even in the longest of calendar periods. */
export function carriesUntil(quota: Figures, formers: readonly FormerWindow[]): number {
  let changedAt = 0;
  for (const former of formers) changedAt = Math.max(changedAt, former.changedAt);
  return changedAt + 2 * quota.windowMs * Math.max(1, quota.capacity / Math.max(1, quota.limit));
}

/** How many of the units that were spent at this time count now, under the claim's quota. */
function stillCounting({ quota, counter }: Claim, units: number, spentAt: number, now: number): number {
  if (isBucket(quota)) return units - Math.floor((Math.max(0, now - spentAt) * quota.limit) / quota.windowMs);
  const followsClock = quota.kind === Kind.FixedWindow && quota.anchor !== Anchor.FirstRequest;
  const start = followsClock ? counter.expiresAt - lengthOfWindow(quota, counter) : now + 1 - quota.windowMs;
  return spentAt >= start ? units : 0;
}

/**
 * Tops the claim's counter up to the usage of the former one, taken as spent at the change. A second call adds
 * nothing, so a store need not remember the first.
 */
export function carryOver(claim: Claim, former: Counter, window: FormerWindow, now: number): void {
  const { algorithm, counter, quota } = claim;
  if (now >= former.expiresAt || quota.capacity === Infinity) return;
  const units = algorithm.advance(former, { windowMs: window.windowMs } as Figures, now);
  const used = algorithm.advance(counter, quota, now);
  const missing = stillCounting(claim, units, window.changedAt, now) - used;
  if (missing <= 0) return;
  algorithm.charge(claim, isBucket(quota) ? now : Math.min(now, window.changedAt), missing);
  counter.changed = true;
  claim.delayMs = 0;
}
