import { once } from "node:events";
import { setTimeout as sleep, setImmediate as turn } from "node:timers/promises";
import { isReady, LIBRARIES, startRedis, until } from "@spillway/testkit";
import { createLimiter, hybridStore, redisStore } from "spillway";
import { describe, expect, it, vi } from "vitest";
import { IOREDIS_AND_FORK, NODE_REDIS, onEveryLibrary } from "./support/libraries.js";
import {
  collectWarnings,
  countAllowed,
  countDegraded,
  eventNames,
  forTest,
  HOURLY,
  limiterOn,
  settlesWithin,
  stall,
  times,
  untilShared,
  usedIn,
} from "./support/limiters.js";

const DEFAULT_TIMEOUT_MS = 250;
/** A first connection is given up on after this long without progress. */
const FIRST_CONNECTION_STEP_MS = 1000;

const POLICIES = [
  { name: "local", limit: 3, window: "1h" },
  { name: "open", limit: 3, window: "1h", onStoreError: "open" },
  { name: "closed", limit: 3, window: "1h", onStoreError: "closed" },
];

const FAULTS = [
  { fault: "killed", begin: "kill", end: "restart", atStart: false },
  { fault: "frozen", begin: "freeze", end: "resume", atStart: false },
  { fault: "absent at start", begin: "kill", end: "restart", atStart: true },
  {
    fault: "frozen at start",
    begin: "freeze",
    end: "resume",
    atStart: true,
    waitMs: FIRST_CONNECTION_STEP_MS,
  },
];

const STORES = [
  { store: redisStore, libraries: LIBRARIES },
  { store: hybridStore, libraries: ["ioredis 6"] },
];

describe.concurrent.each(STORES)("$store.name", ({ store, libraries }) => {
  it.each(FAULTS)(
    "keeps answering while Redis is $fault, and recovers",
    onEveryLibrary(async (library, { begin, end, atStart, waitMs = DEFAULT_TIMEOUT_MS }) => {
      const redis = await forTest(startRedis());
      if (atStart) await redis[begin]();
      const client = redis.connect({ library });
      const limiter = limiterOn(client, { store, rules: [HOURLY, ...POLICIES] });
      if (!atStart) {
        await untilShared(limiter);
        limiter.events.length = 0;
        await redis[begin]();
      }

      const first = Promise.all(
        POLICIES.map(({ name }) => times(5, () => limiter.consume({ [name]: "ada" }))),
      );
      expect(await settlesWithin(waitMs + 50, first)).toBe(true);
      expect((await first).map(countAllowed)).toEqual([3, 5, 0]);
      expect((await first).map(countDegraded)).toEqual([5, 5, 5]);

      for (let request = 0; request < 100; request++) {
        const later = limiter.consume({ api: "ada" });
        expect(await settlesWithin(0, later)).toBe(true);
        expect(await later).toMatchObject({ allowed: true, degraded: true, used: request + 1 });
      }
      expect(limiter.stats().store.healthy).toBe(false);

      await redis[end]();
      await until(() => isReady(client));
      // Recovery needs no traffic to prompt it.
      const recovered = until(() => limiter.stats().store.healthy);
      expect(await settlesWithin(2000, recovered)).toBe(true);
      expect(limiter.events).toMatchObject([
        { name: "storeDown", error: expect.any(Error) },
        { name: "storeUp", downMs: expect.any(Number) },
      ]);

      await untilShared(limiter);
      const { rules } = await limiter.peek("ada");
      const [api, local, open, closed] = rules.map(({ used }) => used);
      expect([api, closed]).toEqual([100, 0]);
      // Those that were on their way when the connection closed may have run, so they are not sent again.
      expect([local, open]).toEqual(begin === "kill" && !atStart && local === 0 ? [0, 0] : [3, 3]);
    }, libraries),
  );
});

it.each(IOREDIS_AND_FORK)("sends %s nothing behind its QUIT", async (library) => {
  const client = (await forTest(startRedis())).connect({ library });
  const limiter = limiterOn(client, { rules: [HOURLY] });
  await untilShared(limiter);

  const quitting = client.quit();
  const sends = vi.spyOn(client, "sendCommand");
  // A full batch leaves at once.
  expect(countDegraded(await times(32, () => limiter.consume("ada")))).toBe(32);
  expect([await quitting, sends.mock.calls.length]).toEqual(["OK", 0]);
});

it.each(NODE_REDIS)("withdraws what %s has yet to write when its connection closes", async (library) => {
  const client = (await forTest(startRedis())).connect({ library });
  const limiter = limiterOn(client, { rules: [HOURLY] });
  await untilShared(limiter);

  // A full batch is handed to the client at once, which writes it as the turn ends.
  const decisions = Promise.all(Array.from({ length: 32 }, () => limiter.consume("ada")));
  const ready = vi.spyOn(client, "isReady", "get").mockReturnValue(false);
  client.emit("error", new Error("Socket closed unexpectedly"));
  expect(countDegraded(await decisions)).toBe(32);
  expect(await client.keys("*:api")).toEqual([]);

  ready.mockRestore();
  await until(async () => {
    const { used, degraded } = await limiter.peek("ada");
    return !degraded && used === 32;
  });
});

it.each([
  { when: "before the batch leaves", turns: 0 },
  { when: "while the batch is on its way", turns: 2 },
])("does not blame Redis when this process stalls for a second $when", async ({ turns }) => {
  const redis = await forTest(startRedis());
  const limiters = STORES.flatMap(({ store, libraries }) =>
    libraries.map((library) =>
      limiterOn(redis.connect({ library }), { store, prefix: store.name + library }),
    ),
  );
  for (const limiter of limiters) {
    await untilShared(limiter);
    limiter.events.length = 0;
  }

  // Frozen, so that no reply comes before the stall.
  redis.freeze();
  const pending = limiters.map((limiter) => limiter.consume("ada"));
  for (let count = 0; count < turns; count++) await turn();
  redis.resume();
  stall(1000);
  for (const [index, limiter] of limiters.entries()) {
    expect(await pending[index]).toMatchObject({ used: 1, degraded: false });
    expect(await limiter.consume("ada")).toMatchObject({ used: 2, degraded: false });
    expect(limiter.events).toEqual([]);
  }
});

/** A limiter whose Redis has just been frozen. */
async function frozenLimiter(options) {
  const redis = await forTest(startRedis());
  const limiter = limiterOn(redis.connect(), { timeout: 100, ...options });
  await untilShared(limiter);
  redis.freeze();
  return { redis, limiter };
}

describe("onStoreError", () => {
  it("charges no local counter for a request that a closed rule refuses", async () => {
    const { limiter } = await frozenLimiter({ rules: POLICIES });
    const refused = await limiter.consume("ada");
    expect(refused).toMatchObject({ allowed: false, reason: "unavailable", rule: "closed", degraded: true });
    expect(refused.retryAfterMs).toBeGreaterThan(0);
    expect(await limiter.peek({ local: "ada" })).toMatchObject({ used: 0 });
  });

  it("lets a local rule refuse a request that an open rule allows", async () => {
    const { limiter } = await frozenLimiter({ rules: POLICIES });
    const decisions = await times(5, () => limiter.consume({ open: "ada", local: "ada" }));
    expect(countAllowed(decisions)).toBe(3);
    expect(decisions[4]).toMatchObject({ reason: "limited", rule: "local" });
  });

  it("lets no closed shadow rule refuse or spare a request", async () => {
    const rules = [POLICIES[0], { ...POLICIES[2], shadow: true }];
    const { limiter } = await frozenLimiter({ rules });
    expect(countAllowed(await times(5, () => limiter.consume("ada")))).toBe(3);
  });

  it("divides the local limit by instances", async () => {
    const { limiter } = await frozenLimiter({ instances: 5, rules: [{ ...HOURLY, limit: 100 }] });
    expect(countAllowed(await times(30, () => limiter.consume("ada")))).toBe(20);
  });

  it("hands out no new local quota with each outage", async () => {
    const { redis, limiter } = await frozenLimiter({ rules: [POLICIES[0]] });
    expect(countAllowed(await times(5, () => limiter.consume("ada")))).toBe(3);
    redis.resume();
    await untilShared(limiter);
    redis.freeze();
    expect(countAllowed(await times(5, () => limiter.consume("ada")))).toBe(0);
  });

  it("refunds a local charge in both places, once Redis is back", async () => {
    const { redis, limiter } = await frozenLimiter();
    const local = await limiter.consume("ada");
    redis.resume();
    await untilShared(limiter);
    await limiter.consume("ada");
    await limiter.settle(local, 0);
    expect(await usedIn(redis, "ada")).toBe(1);
    redis.freeze();
    expect(await limiter.peek("ada")).toMatchObject({ used: 1, degraded: true });
  });

  it("rejects a reset or a block that did not reach Redis", async () => {
    const { limiter } = await frozenLimiter();
    await expect(limiter.block("ada", "1h")).rejects.toThrow(/Redis/);
    await expect(limiter.reset("ada")).rejects.toThrow(/Redis/);
  });

  it("closes although Redis does not come back, and waits for it only once", async () => {
    const { limiter } = await frozenLimiter();
    const pending = limiter.consume("ada");
    const callsBeforeProbe = pending.then(() => limiter.stats().store.calls);
    await limiter.close();
    expect(await pending).toMatchObject({ degraded: true });

    // By now a probe is waiting on Redis too.
    const calls = await callsBeforeProbe;
    await until(() => limiter.stats().store.calls > calls);
    expect(await settlesWithin(0, limiter.close())).toBe(true);
  });
});

it("gives up on a missing Redis even when every turn of the event loop is slow", async () => {
  const redis = await forTest(startRedis());
  await redis.kill();
  const limiter = limiterOn(redis.connect(), {});
  const pending = limiter.consume("ada");
  let turns = 0;
  const lag = setInterval(() => {
    turns++;
    stall(40);
  });
  await pending;
  clearInterval(lag);
  expect(turns).toBeLessThan(25);
});

it("sends a frozen Redis one probe, however long the outage", async () => {
  const { limiter } = await frozenLimiter();
  await limiter.consume("ada");
  const { calls } = limiter.stats().store;
  await sleep(700);
  expect(limiter.stats().store.calls).toBeLessThanOrEqual(calls + 1);
});

describe("the warning", () => {
  it("comes once an outage when nobody listens", async () => {
    const redis = await forTest(startRedis());
    const client = redis.connect();
    await once(client, "ready");
    const limiter = createLimiter({ ...HOURLY, store: redisStore({ client }) });
    await untilShared(limiter);
    const warnings = collectWarnings();

    for (const outages of [1, 2]) {
      redis.freeze();
      for (let round = 0; round < 3; round++) await times(100, () => limiter.consume("ada"));
      redis.resume();
      await untilShared(limiter);
      expect(warnings.map(({ name }) => name)).toEqual(Array(outages).fill("SpillwayWarning"));
    }
  });

  it("gives way to a listener", async () => {
    const warnings = collectWarnings();
    const { limiter } = await frozenLimiter();
    await limiter.consume("ada");
    await turn();
    expect(eventNames(limiter)).toContain("storeDown");
    expect(warnings).toEqual([]);
  });
});
