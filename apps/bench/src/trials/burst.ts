import assert from "node:assert/strict";
import { createLimiter } from "spillway";
import { QUOTA } from "../contenders/quota.ts";
import { storeFor } from "../contenders/spillway.ts";
import type { Contender } from "../harness/row.ts";
import { startBackend } from "./backend.ts";
import { ipv4 } from "./callers.ts";

/** Starts all its decisions in one tick, each on a new key. */
export function burst(count: number): Contender {
  return async () => {
    const backend = await startBackend("redis");
    const limiter = createLimiter({ ...QUOTA, store: storeFor(backend) });
    let sent = 0;
    let decidedByRedis = 0;
    return {
      async turn() {
        const start = performance.now();
        const answers = await Promise.all(Array.from({ length: count }, () => limiter.consume(ipv4(sent++))));
        const elapsed = performance.now() - start;
        const degraded = answers.filter((decision) => decision.degraded).length;
        decidedByRedis += count - degraded;
        return { degraded, elapsed };
      },
      async verify() {
        assert.ok(
          (await backend.usage()).keys >= decidedByRedis,
          "Redis lacks keys that it is said to have decided.",
        );
      },
    };
  };
}
