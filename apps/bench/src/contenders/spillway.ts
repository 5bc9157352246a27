import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Decision, Keys, Limiter, LimiterOptions, Observable, Store } from "spillway";
import * as spillway from "spillway";
import type { Backend } from "../trials/backend.ts";
import type { Subject } from "../trials/decisions.ts";
import { QUOTA } from "./quota.ts";

const shared = spillway as unknown as Record<"redisStore" | "hybridStore", (options: object) => Store>;

export interface Usage {
  options?: LimiterOptions;
  /** Sets the limiter up, and gives the call to time. Without it, that is the quickest way to consume. */
  call?: (limiter: Limiter) => Call | Promise<Call>;
  /** Whether that call is synchronous on the memory store. */
  sync?: boolean;
  store?: (backend: Backend | undefined) => Store;
}

type Call = (keys: Keys) => Decision | Promise<Decision>;

export const storeFor = (backend: Backend | undefined): Store =>
  backend ? shared.redisStore({ client: backend.client }) : spillway.memoryStore();

/** A decision made by the local fallback is far cheaper than one made by Redis, so a single one voids a run. */
export function assertNoFallback(limiter: Observable): void {
  for (const [name, { degraded }] of Object.entries(limiter.stats().rules)) {
    assert.equal(degraded, 0, `${degraded} decisions of ${name} were made without Redis.`);
  }
}

export function spillwayWith({ options = QUOTA, call, sync = !call, store = storeFor }: Usage = {}) {
  return async (backend: Backend | undefined): Promise<Subject<Keys, Decision>> => {
    const limiter = spillway.createLimiter({ ...options, store: store(backend) });
    const consume: Call = backend ? (keys) => limiter.consume(keys) : (keys) => limiter.consumeSync(keys);
    return {
      sync: sync && !backend,
      decide: (await call?.(limiter)) ?? consume,
      allowed: (decision) => decision.allowed,
      used: (decision) => Math.min(...decision.rules.map((rule) => rule.used)),
      async finish() {
        assertNoFallback(limiter);
        if (limiter.stats().store.type !== "hybrid") return undefined;
        // Once its leases have ended, Redis must hold the exact count.
        await sleep(1500);
        return spillwayWith({ options })(backend);
      },
    };
  };
}

export const awaited: Usage = { call: (limiter) => (keys) => limiter.consume(keys) };
export const hybrid: Usage = {
  store: (backend) => shared.hybridStore({ client: (backend as Backend).client }),
};
