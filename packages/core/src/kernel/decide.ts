import { admit, assess } from "./assess.ts";
import { raiseAlerts } from "./period.ts";
import { holdProvisional, strike } from "./status.ts";
import { type Claim, Operation, Verdict } from "./types.ts";

/**
 * Carries out Consume, Attempt or Peek on the first `count` claims, which come as Allowed and with no wait or delay.
 * It is all or nothing: every claim is judged before any is charged. Returns whether those allowed were charged.
 */
export function decide(operation: Operation, claims: Claim[], count: number, now: number): boolean {
  let spend = operation !== Operation.Peek;
  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    assess(claim.algorithm, claim, now);
    // A shadow rule has no say in the others' fate.
    if (claim.verdict !== Verdict.Allowed && !claim.quota.shadow) spend = false;
  }

  for (let index = 0; index < count; index++) {
    const claim = claims[index];
    const { quota, cost, verdict } = claim;
    if (verdict === Verdict.Allowed) {
      admit(claim.algorithm, claim, now, spend ? cost : 0);
      if (spend && cost > 0 && claim.details.provisional) holdProvisional(claim, now);
    } else if (quota.ban !== undefined && operation === Operation.Consume) {
      if (verdict === Verdict.Limited || verdict === Verdict.TooCostly) strike(claim, quota.ban, now);
    }
    // A refusal too, as usage can reach a threshold with no charge: under a lowered limit, say.
    if (quota.alertAt !== undefined && operation !== Operation.Peek) raiseAlerts(claim, quota.alertAt);
  }
  return spend;
}
