// Changes to a charge after the fact. None can be refused, and the claim's counter has been advanced for each.
import type { Algorithm, Claim, Receipt } from "./types.ts";

const enum Most {
  /** Thousands of times the largest limit. Far beyond it, a count would lose whole units to rounding. */
  Used = 4e15,
}

/** After a reset the charge is gone, and a refund would take back another request's. */
export function isVoid(receipt: Receipt, claim: Claim): boolean {
  return receipt.generation !== claim.counter.generation;
}

/** Returns these units of the receipt's charge. */
export function giveBack(
  algorithm: Algorithm,
  claim: Claim,
  receipt: Receipt,
  now: number,
  units: number,
): void {
  if (units <= 0 || isVoid(receipt, claim)) return;
  algorithm.refund(claim, receipt, now, units);
  claim.counter.changed = true;
  claim.used = Math.max(0, claim.used - units);
}

/** Spends without asking, and returns whether that came to anything. */
export function overspend(algorithm: Algorithm, claim: Claim, now: number, cost: number): boolean {
  const units = Math.min(cost, Most.Used - claim.used);
  if (units <= 0) return false;
  algorithm.charge(claim, now, units);
  claim.counter.changed = true;
  claim.used += units;
  return true;
}

/** Replaces the receipt's cost with the claim's, and returns whether that spent more. */
export function settle(algorithm: Algorithm, claim: Claim, receipt: Receipt, now: number): boolean {
  giveBack(algorithm, claim, receipt, now, receipt.cost - claim.cost);
  return overspend(algorithm, claim, now, claim.cost - receipt.cost);
}
