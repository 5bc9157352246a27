import assert from "node:assert/strict";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { until } from "@spillway/testkit";
import { createLimiter, memoryStore } from "spillway";
import { QUOTA, WINDOW_MS } from "../contenders/quota.ts";
import type { Contender, Figures } from "../harness/row.ts";
import { ipv4 } from "./callers.ts";
import { bytesInUse } from "./usage.ts";

const EXTRA_KEYS = 2_000_000;

/** Fills a memory store, floods it with more keys, then lets them all expire. Every call is timed. */
export function flood(maxKeys: number): Contender {
  async function turn(): Promise<Figures> {
    let skippedMs = 0;
    const limiter = createLimiter({
      ...QUOTA,
      store: memoryStore({ maxKeys, now: () => Date.now() + skippedMs }),
    });
    const held = () => limiter.stats().store.keys;

    function longestCall(from: number, to: number): number {
      let longest = 0;
      for (let index = from; index < to; index++) {
        const key = ipv4(index);
        const start = performance.now();
        limiter.consumeSync(key);
        longest = Math.max(longest, performance.now() - start);
      }
      return longest;
    }

    const empty = await bytesInUse();
    const growStall = longestCall(0, maxKeys);
    assert.equal(held(), maxKeys);
    const full = (await bytesInUse()) - empty;
    const evictStall = longestCall(maxKeys, maxKeys + EXTRA_KEYS);
    assert.equal(held(), maxKeys);
    const flooded = (await bytesInUse()) - empty;

    // Keys expire between requests, so a stall shows as a late event loop, to within the 1 ms between samples.
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    skippedMs = 3 * WINDOW_MS;
    await until(() => held() === 0, { timeout: 120_000, interval: 100 });
    delays.disable();
    const keptMemory = (100 * ((await bytesInUse()) - empty)) / full;
    // Still in use, so that it is not the collection of the whole store that frees the memory.
    assert.equal(held(), 0);
    return {
      growStall,
      evictStall,
      expireStall: delays.max / 1e6 - 1,
      floodMemory: flooded / full,
      keptMemory,
    };
  }
  return async () => ({ turn });
}
