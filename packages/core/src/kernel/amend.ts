import { grant, raiseAlerts } from "./period.ts";
import { giveBack, isVoid, overspend, settle } from "./settle.ts";
import { block, override, releaseProvisional } from "./status.ts";
import { type Claim, Operation } from "./types.ts";

/** Carries out Settle, Renew, Charge, Block, Override or Grant on one claim. None of them can be refused. */
export function amend(operation: Operation, claim: Claim, now: number): void {
  const { algorithm, quota, counter, cost } = claim;
  const { receipt, durationMs = 0, shownKey = "", limit = 0 } = claim.details;
  if (operation === Operation.Block) block(claim, now, durationMs, shownKey);
  else if (operation === Operation.Override) override(claim, now, durationMs, limit);
  if (quota.capacity === Infinity) return;

  claim.used = algorithm.advance(counter, quota, now);
  if (operation === Operation.Grant) return grant(claim, cost);
  if (receipt?.provisional && !isVoid(receipt, claim)) releaseProvisional(claim, receipt.cost);
  if (receipt !== undefined && operation === Operation.Renew)
    giveBack(algorithm, claim, receipt, now, receipt.cost);
  const hasSpent =
    receipt !== undefined && operation === Operation.Settle
      ? settle(algorithm, claim, receipt, now)
      : overspend(algorithm, claim, now, cost);
  if (hasSpent && quota.alertAt !== undefined) raiseAlerts(claim, quota.alertAt);
}
