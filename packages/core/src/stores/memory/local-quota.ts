import { Kind } from "../../kernel/algorithms/index.ts";
import { MAX_REFILL_MS } from "../../kernel/algorithms/token-bucket.ts";
import type { RuleQuota } from "../store.ts";

/** Gives each quota as one of `instances` processes enforces it on its own. */
export function localQuotas(instances: number): (quota: RuleQuota) => RuleQuota {
  const known = new WeakMap<RuleQuota, RuleQuota>();
  const share = (units: number): number => Math.min(units, Math.max(1, Math.floor(units / instances)));

  function localize(quota: RuleQuota): RuleQuota {
    // Slots in memory die with the process that holds them, so they never need to lapse.
    const windowMs = quota.kind === Kind.Concurrency ? MAX_REFILL_MS : quota.windowMs;
    const local = { ...quota, limit: share(quota.limit), capacity: share(quota.capacity), windowMs };
    // A refund comes back with the local quota, which must not be divided again.
    known.set(quota, local).set(local, local);
    return local;
  }

  return (quota) => known.get(quota) ?? localize(quota);
}
