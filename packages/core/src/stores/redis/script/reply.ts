import { lengthOfWindow } from "../../../kernel/period.ts";
import { Bytes } from "../stored-format.ts";
import { Format, LONG_HEAD, type RemarksFields } from "../wire-layout.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { pack } from "./lua.ts";

/** The parts are joined once at the end, since each new string is copied and hashed. */
function addPart(part: string): void {
  batch.reply[batch.replyLength] = part;
  batch.replyLength++;
}

export function addAnswer(claim: ScriptClaim, head: string, charged: boolean, isLong: boolean): void {
  const { quota, counter } = claim;
  const isPlainYes =
    charged &&
    !isLong &&
    claim.used === counter.used + counter.extra &&
    claim.waitMs + claim.delayMs + claim.alerts === 0 &&
    claim.capacity === undefined;
  if (!isPlainYes) {
    addPart(
      pack<RemarksFields>(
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
      ),
    );
  }
  if (head.length !== Bytes.ShortHead) addPart(LONG_HEAD);
  addPart(head);
}
