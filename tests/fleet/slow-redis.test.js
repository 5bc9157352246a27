// A Redis that answers, but from far away or too slowly for the load.
import { setTimeout as sleep, setImmediate as turn } from "node:timers/promises";
import { LIBRARIES, startRedis, startRelay } from "@spillway/testkit";
import fc from "fast-check";
import { hybridStore, redisStore } from "spillway";
import { expect, it, onTestFinished, vi } from "vitest";
import { DAILY, untilAllShared } from "./support/fleet.js";
import { onEveryLibrary } from "./support/libraries.js";
import {
  countAllowed,
  countDegraded,
  forTest,
  HOURLY,
  limiterOn,
  settlesWithin,
  stall,
  times,
  untilShared,
  usedIn,
} from "./support/limiters.js";

const rulesOf = (count) =>
  Array.from({ length: count }, (_, index) => ({ ...HOURLY, name: `rule-${index}` }));

async function startDistant(nextRoundTripMs) {
  const redis = await forTest(startRedis());
  const relay = await forTest(startRelay(redis.port));
  relay.slowDown(nextRoundTripMs);
  return { redis, relay };
}

it("holds the limit over round trips of 150 to 280 ms", async () => {
  const roundTrips = fc.sample(fc.integer({ min: 150, max: 280 }), { seed: 1, numRuns: 101, unbiased: true });
  let packets = 0;
  // Each way takes half, so the same figure twice running gives the whole range.
  const { relay } = await startDistant(() => roundTrips[(packets++ >> 1) % roundTrips.length]);
  const fleet = Array.from({ length: 3 }, () => limiterOn(relay.connect(), { rules: [DAILY] }));
  await untilAllShared(fleet);

  const decisions = await times(450, async (index) => {
    await sleep(3 * index);
    return fleet[index % 3].consume("ada");
  });
  expect(countAllowed(decisions)).toBeGreaterThanOrEqual(100);
  expect(countAllowed(decisions)).toBeLessThanOrEqual(120);
});

it("keeps enough on its way to a distant Redis for 10,000 requests a second of four rules", async () => {
  const { relay } = await startDistant(() => 150);
  const limiter = limiterOn(relay.connect(), { timeout: "10s", rules: rulesOf(4) });
  await untilShared(limiter);

  // At each reply, the number of calls that have been sent, and the requests that those up to it held.
  const { calls } = limiter.stats().store;
  const replies = [];
  limiter.on("storeCall", ({ operations }) => {
    replies.push({
      sent: limiter.stats().store.calls - calls,
      answered: (replies.at(-1)?.answered ?? 0) + operations,
    });
  });
  expect(countDegraded(await times(8000, (index) => limiter.consume(`caller-${index}`)))).toBe(0);
  const mostInFlight = Math.max(
    ...replies.map(({ sent, answered }) => replies[sent - 1].answered - answered),
  );
  expect(mostInFlight).toBeGreaterThan(10_000 * 0.15);
});

it("answers within four timeouts when requests outrun a Redis that keeps answering", async () => {
  const { redis, relay } = await startDistant();
  const rules = rulesOf(12).map((rule) => ({ ...rule, limit: 1e6 }));
  const limiter = limiterOn(relay.connect(), { rules });
  await untilShared(limiter);

  const all = times(15_000, () => limiter.consume("ada"));
  // The first few are on their way, so the store takes this for a busy Redis and not a distant one.
  await sleep(0);
  relay.slowDown(() => 100);
  // The rest is what it takes this process to answer so many.
  expect(await settlesWithin(1000 + 500, all)).toBe(true);
  expect(countDegraded(await all)).toBeGreaterThan(0);

  relay.slowDown();
  await untilShared(limiter);
  await limiter.close();
  expect(await usedIn(redis, "ada", rules)).toBe(15_000);
});

it("answers those who have waited long as it turns a newcomer away, without waiting for a timer", async () => {
  const redis = await forTest(startRedis());
  const limiter = limiterOn(redis.connect(), { timeout: 40, rules: rulesOf(12) });
  await untilShared(limiter);
  redis.freeze();
  let answered = 0;
  for (let index = 0; index < 1000; index++) limiter.consume("ada").then(() => answered++);
  await turn();
  stall(2 * 40);
  await limiter.consume("ada");
  // Only promises run meanwhile.
  for (let step = 0; step < 10; step++) await null;
  expect(answered).toBe(1000);

  redis.resume();
  await untilShared(limiter);
  await limiter.close();
  expect(await usedIn(redis, "ada", rulesOf(12))).toBe(1000);
});

it.concurrent(
  "waits for a first connection that takes 600 ms, and refuses a blocked caller",
  onEveryLibrary(async (library) => {
    const { redis } = await startDistant();
    await limiterOn(redis.connect()).block("ada", "1h");
    redis.freeze();
    const first = limiterOn(redis.connect({ library }), {}).consume("ada");
    await sleep(600);
    redis.resume();
    expect(await first).toMatchObject({ reason: "blocked", degraded: false });
  }),
);

it.concurrent("waits no more than 2 s for a first connection, however it progresses", async () => {
  const { relay } = await startDistant(() => 700);
  const first = limiterOn(relay.connect(), {}).consume("ada");
  expect(await settlesWithin(2050, first)).toBe(true);
  expect(await first).toMatchObject({ degraded: true });
});

it("answers while fake timers are installed, with Redis and without", async () => {
  const redis = await forTest(startRedis());
  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers();
  const limiters = LIBRARIES.flatMap((library) =>
    [redisStore, hybridStore].map((store) =>
      limiterOn(redis.connect({ library }), { store, prefix: store.name + library, timeout: "10s" }),
    ),
  );
  for (const limiter of limiters) {
    for (const count of [1, 100, 1])
      expect(countDegraded(await times(count, () => limiter.consume("ada")))).toBe(0);
    await limiter.close();
  }

  const hasty = limiterOn(redis.connect(), { timeout: 50 });
  await hasty.consume("ada");
  redis.freeze();
  expect(await hasty.consume("ada")).toMatchObject({ degraded: true });
  const isBack = new Promise((resolve) => hasty.on("storeUp", resolve));
  redis.resume();
  await isBack;
});

it.each([
  { lost: "every timer", toFake: undefined },
  { lost: "a setImmediate", toFake: ["setImmediate"] },
])("answers the next call and closes after fake timers have swallowed $lost", async ({ toFake }) => {
  const redis = await forTest(startRedis());
  const limiter = limiterOn(redis.connect());
  await untilShared(limiter);
  onTestFinished(() => vi.useRealTimers());
  function swallow() {
    vi.useFakeTimers(toFake && { toFake });
    const swallowed = limiter.consume("ada");
    vi.useRealTimers();
    return swallowed;
  }

  const first = swallow();
  expect(await limiter.consume("ada")).toMatchObject({ used: 2, degraded: false });
  const second = swallow();
  await limiter.close();
  expect([await first, await second]).toMatchObject([{ used: 1 }, { used: 3 }]);
});

it("still gives up on a frozen Redis after fake timers were on while its own timer was due", async () => {
  const redis = await forTest(startRedis());
  const limiter = limiterOn(redis.connect(), {});
  await untilShared(limiter);
  vi.useFakeTimers({ toFake: ["setImmediate"] });
  await sleep(300);
  vi.useRealTimers();
  redis.freeze();
  expect(await settlesWithin(1000, limiter.consume("ada"))).toBe(true);
});

it("ends an outage although fake timers have swallowed its probe's timer", async () => {
  const redis = await forTest(startRedis());
  const admin = redis.connect();
  const limiter = limiterOn(redis.connect());
  await untilShared(limiter);
  await admin.config("SET", "maxmemory", 1);
  await limiter.consume("ada");
  vi.useFakeTimers();
  await limiter.consume("ada");
  vi.useRealTimers();
  await admin.config("SET", "maxmemory", 0);
  await untilShared(limiter);
  expect(await usedIn(redis, "ada")).toBe(2);
});
