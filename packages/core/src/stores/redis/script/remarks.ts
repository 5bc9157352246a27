import { lengthOfWindow } from "../../../kernel/period.ts";
import { Verdict } from "../../../kernel/types.ts";
import { Format, type RemarksFields } from "../wire-layout.ts";
import type { ScriptClaim } from "./batch.ts";
import { pack } from "./lua.ts";

/** Gives the remarks on an answer, and clears them from the claim. */
export function takeRemarks(claim: ScriptClaim, charged: boolean, isLong: boolean): string {
  const { quota, counter } = claim;
  const remarks = pack<RemarksFields>(
    Format.Remarks,
    claim.verdict,
    charged ? 1 : 0,
    claim.used,
    claim.waitMs,
    claim.delayMs,
    claim.banMs,
    quota.capacity,
    claim.windowMs ?? lengthOfWindow(quota, counter),
    claim.alerts,
    isLong ? 1 : 0,
  );
  claim.verdict = Verdict.Allowed;
  claim.waitMs = 0;
  claim.delayMs = 0;
  claim.banMs = 0;
  claim.alerts = 0;
  claim.capacity = undefined as unknown as number;
  claim.windowMs = undefined as unknown as number;
  return remarks;
}
