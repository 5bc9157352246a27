import { createClock, startRedis, withClock } from "@spillway/testkit";
import { createLimiter, hybridStore, memoryStore, redisStore } from "spillway";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const STORES = ["memory", "redis", "hybrid"];

export function openInMemory(options, { startMs, ...storeOptions } = {}) {
  const clock = createClock(startMs);
  const store = memoryStore({ now: clock.now, ...storeOptions });
  return { clock, store, limiter: createLimiter({ ...options, store }) };
}

/**
 * Starts a Redis for this file, and gives `open(type, options, { startMs?, expire? })`: a limiter on an
 * empty store of that type, with the store, its clock, and on Redis the `client` and `prefix`.
 */
export function useStores() {
  let redis;
  let client;
  let prefixes = 0;
  const opened = [];

  beforeAll(async () => {
    redis = await startRedis();
    client = redis.connect();
    await client.ping();
  });
  afterAll(() => redis?.stop());
  afterEach(async () => {
    for (const limiter of opened.splice(0)) {
      await limiter.close();
      // The local fallback would give the same answers, and hide a script that fails.
      expect(limiter.stats().store.outages).toBe(0);
    }
  });

  return function open(type, options, { startMs, expire } = {}) {
    if (type === "memory") return openInMemory(options, { startMs });
    const clock = createClock(startMs);
    const prefix = `test-${++prefixes}`;
    const store = { redis: redisStore, hybrid: hybridStore }[type]({
      client: withClock(client, clock, { expire }),
      prefix,
      timeout: "1m",
      instances: 1,
    });
    const limiter = createLimiter({ ...options, store });
    opened.push(limiter);
    return { clock, store, limiter, client, prefix };
  };
}
