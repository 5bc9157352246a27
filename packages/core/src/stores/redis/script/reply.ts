import { lengthOfWindow } from "../../../kernel/period.ts";
import { Bytes } from "../stored-format.ts";
import { Format, LONG_HEAD, type RemarksFields, SPECIALS, type SpecialsFields } from "../wire-layout.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { pack } from "./lua.ts";

/** The parts are joined once at the end, since each new string is copied and hashed. */
export function addPart(part: string): void {
  batch.reply[batch.replyLength] = part;
  batch.replyLength++;
}

export function addAnswer(claim: ScriptClaim, head: string, wentAhead: boolean, isLong: boolean): void {
  const { quota, counter } = claim;
  const hasOwnFigures = claim.capacity !== undefined || claim.windowMs !== undefined;
  if (isLong || hasOwnFigures || claim.delayMs + claim.banMs + claim.alerts > 0) {
    const windowMs = claim.windowMs ?? lengthOfWindow(quota, counter);
    const { delayMs, banMs, alerts } = claim;
    addPart(
      pack<SpecialsFields>(
        Format.Specials,
        SPECIALS,
        delayMs,
        banMs,
        quota.capacity,
        windowMs,
        alerts,
        isLong ? 1 : 0,
      ),
    );
  }
  if (!wentAhead || claim.waitMs > 0 || claim.used !== counter.used + counter.extra)
    addPart(pack<RemarksFields>(Format.Remarks, claim.verdict, wentAhead ? 1 : 0, claim.used, claim.waitMs));
  if (head.length !== Bytes.ShortHead) addPart(LONG_HEAD);
  addPart(head);
}
