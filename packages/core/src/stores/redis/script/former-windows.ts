import { carryOver } from "../../../kernel/carry-over.ts";
import { FORMER_BYTES, Format, type FormerFields } from "../wire-layout.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import type { ScriptCounter } from "./counter.ts";
import { findCounter, recordAt } from "./full-claims.ts";
import { unpackBytes } from "./lua.ts";

/** Tops the claim's counter up from those of the windows that `update` has replaced, which only a full record has. */
export function carryFormersOver(claim: ScriptClaim): void {
  const { kind, formers } = claim.quota;
  if (formers === undefined) return;
  const former = { pages: claim.counter.pages } as ScriptCounter;
  for (let index = 0; index < formers.count; index++) {
    const at = formers.at + index * FORMER_BYTES;
    const [storedWindow, changedAt] = unpackBytes<FormerFields>(Format.Former, batch.request, at);
    if (findCounter(recordAt(claim.keyIndex), { kind, storedWindow }, former))
      carryOver(claim, former, { windowMs: Math.abs(storedWindow), changedAt }, batch.now);
  }
}
