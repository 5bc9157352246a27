import { capacityFor, ownLimit } from "../../../kernel/own-limit.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { setmetatable } from "./lua.ts";

/** Gives the claim a quota of its own, if the caller has an override or a grant. */
export function applyOwnLimit(claim: ScriptClaim): void {
  const { quota } = claim;
  const limit = ownLimit(claim, batch.now);
  if (limit === quota.limit) return;
  claim.capacity = capacityFor(quota, limit);
  claim.quota = setmetatable({ limit, capacity: claim.capacity }, { __index: quota });
}
