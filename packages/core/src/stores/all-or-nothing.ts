import { Operation, Verdict } from "../kernel/types.ts";
import { type Check, followUp, refuses, type Store } from "./store.ts";

/**
 * Makes a request whose parts were decided apart all or nothing: if any part refused, those that passed
 * are refunded. That may refuse too much for a moment, and never admits too much.
 */
export function refundIfAnyRefused(operation: Operation, parts: Check[][], store: Store): void {
  const passed = parts.filter((part) => !part.some(refuses));
  if (operation > Operation.Attempt || passed.length === parts.length) return;
  for (const check of passed.flat()) {
    if (check.verdict !== Verdict.Allowed || check.cost === 0 || check.chargedBy === null) continue;
    (check.chargedBy ?? store).run(Operation.Adjust, [followUp(check, -check.cost)]);
    // The refusal does not wait for the refund, so the figures are put right here.
    check.used = Math.max(0, check.used - check.cost);
    if (check.used === 0) check.resetMs = 0;
    check.waitMs = 0;
    check.delayMs = 0;
    check.chargedBy = null;
  }
}
