import { setTimeout as sleep } from "node:timers/promises";
import { startRedis, startRelay, until } from "@spillway/testkit";
import fc from "fast-check";
import { expect, it } from "vitest";
import { forTest, HOURLY, usedIn } from "./support/limiters.js";
import { callAll, startProcesses, total } from "./support/processes.js";

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const TIMEOUT_MS = 100;
const LIMIT = 500;
/** Some callers go far past the limit. Others stay below it, where a double charge would show. */
const HEAVY = ["heavy-0", "heavy-1"];
const LIGHT = Array.from({ length: 200 }, (_, index) => `light-${index}`);
const TRAFFIC = LIGHT.flatMap((key, index) => [key, HEAVY[index % 2]]);

const FAULTS = {
  cut: ({ relay }) => relay.cut(),
  loseReply: ({ relay }) => void relay.loseNextReply(),
  flushScripts: ({ admin }) => admin.script("FLUSH"),
  async freeze({ redis }, ms) {
    redis.freeze();
    await sleep(ms);
    redis.resume();
  },
  async freezeAndCut(servers, ms) {
    await Promise.all([FAULTS.freeze(servers, ms), sleep(ms / 2).then(servers.relay.cut)]);
  },
};

const steps = fc.sample(
  fc.record({
    fault: fc.constantFrom(...Object.keys(FAULTS)),
    lengthMs: fc.integer({ min: 10, max: 2 * TIMEOUT_MS }),
    calmMs: fc.integer({ min: 50, max: 300 }),
  }),
  { seed: SEED, numRuns: 24, unbiased: true },
);

it(`holds the limit through cuts, lost replies and freezes (seed ${SEED})`, { timeout: 90_000 }, async () => {
  const redis = await forTest(startRedis());
  const relay = await forTest(startRelay(redis.port));
  const servers = { redis, relay, admin: redis.connect() };
  const rules = [
    { ...HOURLY, limit: LIMIT },
    { ...HOURLY, limit: LIMIT, name: "log", algorithm: "sliding-log" },
  ];
  const workers = await startProcesses(3, { url: relay.url, rules, storeOptions: { timeout: TIMEOUT_MS } });

  async function suffer(someSteps) {
    await callAll(workers, "startLoad", TRAFFIC, 16);
    for (const { fault, lengthMs, calmMs } of someSteps) {
      await FAULTS[fault](servers, lengthMs);
      await sleep(calmMs);
    }
    await until(async () => (await callAll(workers, "stats")).every(({ store }) => store.healthy));
    // This resolves only once every request has been answered.
    return { counts: await callAll(workers, "stopLoad"), bytes: await callAll(workers, "heldBytes") };
  }

  const early = await suffer(steps.slice(0, 8));
  const late = await suffer(steps.slice(8));
  const counts = [...early.counts, ...late.counts];

  for (const key of [...HEAVY, ...LIGHT]) {
    const { admitted, degraded } = total(counts, key);
    const used = await usedIn(redis, key, [rules[0]]);
    expect(admitted, key).toBeLessThanOrEqual(used);
    // Only a request whose reply was lost can be in Redis without having been admitted by it.
    expect(used, key).toBeLessThanOrEqual(Math.min(LIMIT, admitted + degraded));
    expect(await usedIn(redis, key, [rules[1]]), key).toBe(used);
  }
  for (const key of HEAVY) {
    expect(total(counts, key).degraded).toBeGreaterThan(0);
    expect(await usedIn(redis, key, rules)).toBe(LIMIT);
  }
  for (const [index, bytes] of late.bytes.entries())
    expect(bytes - early.bytes[index]).toBeLessThan(4_000_000);
});
