// Makes and reads results, for every store.
import { hash } from "node:crypto";
import { untilWhole } from "../kernel/reset-time.ts";
import { type Answer, type Counts, Verdict } from "../kernel/types.ts";
import type { Check, Fit, Receipt, Refusal, Result } from "./contract.ts";
import type { Fingerprint } from "./hasher.ts";
import { fixLayout } from "./layout.ts";

export class StoreResult implements Result {
  declare readonly verdict: Verdict;
  declare readonly capacity: number;
  declare readonly windowMs: number;
  declare readonly used: number;
  declare readonly resetMs: number;
  declare readonly waitMs: number;
  declare readonly delayMs: number;
  declare readonly banMs: number;
  declare readonly thresholds: readonly number[] | undefined;
  declare readonly degraded: boolean;
  declare readonly receipt: Receipt | undefined;

  constructor(
    answer: Omit<Answer, "alerts">,
    resetMs: number,
    receipt: Receipt | undefined,
    degraded = false,
    thresholds?: readonly number[],
  ) {
    this.verdict = answer.verdict;
    this.capacity = answer.capacity;
    this.windowMs = answer.windowMs;
    this.used = answer.used;
    this.resetMs = resetMs;
    this.waitMs = answer.waitMs;
    this.delayMs = answer.delayMs;
    this.banMs = answer.banMs;
    this.thresholds = thresholds;
    this.degraded = degraded;
    this.receipt = receipt;
  }
}

export class StoreReceipt implements Receipt {
  declare readonly cost: number;
  declare readonly provisional: boolean;
  declare readonly generation: number;
  declare readonly expiresAt: number;
  declare readonly used: number;
  declare readonly degraded: boolean;

  constructor(cost: number, provisional: boolean, counts: Omit<Counts, "extra">) {
    this.cost = cost;
    this.provisional = provisional;
    this.generation = counts.generation;
    this.expiresAt = counts.expiresAt;
    this.used = counts.used;
    this.degraded = false;
  }
}

export function fitOf(
  check: Check,
  counts: Omit<Counts, "extra">,
  capacity: number,
  remaining: number,
  resetMs: number,
  waitMs = 0,
  delayMs = 0,
): Fit {
  const { cost } = check;
  const { generation, expiresAt, used } = counts;
  return {
    cost,
    provisional: false,
    generation,
    expiresAt,
    used,
    degraded: false,
    check,
    capacity,
    remaining,
    resetMs,
    waitMs,
    delayMs,
  };
}

export function refusalOf(
  check: Check,
  { high, low }: Fingerprint,
  capacity: number,
  used: number,
  resetMs: number,
  waitMs: number,
): Refusal {
  return { check, high, low, capacity, used, resetMs, waitMs };
}

fixLayout(refusalOf({} as Check, {} as Fingerprint, 0, 0, 0, 0));
fixLayout(new StoreResult({} as Answer, 0, undefined));
fixLayout(new StoreReceipt(0, false, {} as Counts));
fixLayout(fitOf({} as Check, {} as Counts, 0, 0, 0));

/** Makes a check's result of the kernel's answer and the counter as the kernel left it. */
export function resultOf(
  check: Check,
  answer: Answer,
  counts: Counts,
  charged: boolean,
  now: number,
): Result {
  const { quota, cost, provisional = false } = check;
  const hasReceipt = charged && answer.verdict === Verdict.Allowed && answer.capacity < Infinity;
  const receipt = hasReceipt ? new StoreReceipt(cost, provisional && cost > 0, counts) : undefined;
  const resetMs = answer.used > 0 ? untilWhole(quota, counts, now) : 0;
  return new StoreResult(
    answer,
    resetMs,
    receipt,
    false,
    answer.alerts > 0 ? thresholdsOf(check, answer) : undefined,
  );
}

function thresholdsOf({ quota }: Check, { used, capacity, alerts }: Answer): number[] | undefined {
  return quota.alertAt?.filter((fraction) => fraction <= used / capacity).slice(-alerts);
}

/** A copy of a result with some of its fields replaced. */
export function revised(result: Result, changes: Partial<Result>): Result {
  const all = { ...result, ...changes };
  return new StoreResult(all, all.resetMs, all.receipt, all.degraded, all.thresholds);
}

/** The result of a check that nothing is known about: allowed, uncharged, and with its whole quota left. */
export function blankResult({ quota }: Check, degraded = false): Result {
  const { capacity, windowMs } = quota;
  const answer = { verdict: Verdict.Allowed, capacity, windowMs, used: 0, waitMs: 0, delayMs: 0, banMs: 0 };
  return new StoreResult(answer, 0, undefined, degraded);
}

/** What a result would have been without its charge, for one that is being refunded. */
export function uncharged(result: Result): Result {
  const used = Math.max(0, result.used - (result.receipt?.cost ?? 0));
  const resetMs = used > 0 ? result.resetMs : 0;
  return revised(result, { used, resetMs, waitMs: 0, delayMs: 0, receipt: undefined });
}

/** Whether this result turns the whole request down. */
export function refuses(check: Check, result: Result): boolean {
  return result.verdict !== Verdict.Allowed && !check.quota.shadow;
}

/** The check that settles a charge at this cost, or renews it. */
export function followUp({ quota, key, calendar }: Check, receipt: Receipt, cost: number): Check {
  return { quota, key, cost, receipt, calendar };
}

/** A plain check of the same counter. */
export function atCost({ quota, key, calendar }: Check, cost: number): Check {
  return { quota, key, cost, calendar };
}

/** How a blocked caller is listed whose key nobody has told the store. It has the form of a masked key. */
export function unnamedKey(digest: string): string {
  return `…${hash("sha256", digest).slice(0, 12)}`;
}
