import { setTimeout as sleep } from "node:timers/promises";
import { startCluster, startRedis, until } from "@spillway/testkit";
import fc from "fast-check";
import { hybridStore } from "spillway";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { countAllowed, HOURLY, limiterOn, PATIENT, times, usedIn } from "./support/limiters.js";
import { callAll, startProcesses, total } from "./support/processes.js";

const LIMIT = 10_000;
const LARGE = { ...HOURLY, limit: LIMIT };
const ROOMY = { ...HOURLY, limit: 10_000_000 };

let redis;
let startingCluster;
beforeAll(async () => {
  // It takes two seconds to come up, and only the last tests need it.
  startingCluster = startCluster();
  redis = await startRedis();
  return () => Promise.all([redis.stop(), startingCluster.then(({ stop }) => stop())]);
});
beforeEach(() => redis.connect().flushall());

const hybrid = (rules, server = redis) =>
  limiterOn(server.connect(), { ...PATIENT, store: hybridStore, rules });

/** Makes requests 50 at a time, and counts those that were allowed. */
async function send(limiter, keys, count) {
  let allowed = 0;
  for (let sent = 0; sent < count; sent += 50) {
    allowed += countAllowed(await times(50, () => limiter.consume(keys)));
    await new Promise(setImmediate);
  }
  return allowed;
}

describe("on 5 processes", () => {
  const startFleet = (rules) => startProcesses(5, { url: redis.url, store: "hybridStore", rules });

  it("admits 95% to 100% of the limit however traffic is spread, and a kill loses only open leases", async () => {
    const workers = await startFleet([LARGE]);
    const spreads = { even: [0.2, 0.2, 0.2, 0.2, 0.2], lopsided: [0.9, 0.025, 0.025, 0.025, 0.025] };
    for (const [key, shares] of Object.entries(spreads)) {
      const sending = workers.map((worker, index) => worker.call("send", key, 2 * LIMIT * shares[index], 32));
      const { admitted, degraded } = total(await Promise.all(sending), key);
      expect(degraded).toBe(0);
      expect(admitted, key).toBeLessThanOrEqual(LIMIT);
      expect(admitted, key).toBeGreaterThanOrEqual(0.95 * LIMIT);
    }

    const [doomed, ...others] = workers;
    const before = await doomed.call("send", "ada", LIMIT / 4, 32);
    await doomed.kill();
    const lost = (await usedIn(redis, "ada", [LARGE])) - before.ada.admitted;
    expect(lost).toBeGreaterThanOrEqual(0);
    expect(lost).toBeLessThanOrEqual(0.01 * LIMIT);

    const after = await callAll(others, "send", "ada", LIMIT / 4, 32);
    await callAll(others, "close");
    const left = LIMIT - (await usedIn(redis, "ada", [LARGE]));
    expect(before.ada.admitted + total(after, "ada").admitted + left).toBe(LIMIT - lost);
  });

  it("spends no lease in a later window than the one that paid for it", async () => {
    const limit = 2000;
    const workers = await startFleet([{ name: "api", limit, window: "500ms", algorithm: "fixed-window" }]);
    const windows = (await callAll(workers, "admitByWindow", "ada", 500, 5)).flatMap(Object.entries);
    const sums = {};
    for (const [window, admitted] of windows) sums[window] = (sums[window] ?? 0) + admitted;
    expect(Object.keys(sums).length).toBeGreaterThan(1);
    expect(Math.max(...Object.values(sums))).toBeLessThanOrEqual(limit);
  });
});

describe.each(["sliding-window", "sliding-counter", "fixed-window", "token-bucket", "gcra"])(
  "a busy %s",
  (algorithm) => {
    const anchor = algorithm === "fixed-window" ? { anchor: "first-request" } : {};
    // A bucket this slow refills nothing during the test.
    const figures = /window|counter/.test(algorithm)
      ? { limit: 1e7 }
      : { limit: 1000, burst: 1e6, window: "1d" };
    const rules = [{ ...HOURLY, algorithm, ...anchor, ...figures }];

    it("counts every request in Redis before it is allowed, and no more once closed", async () => {
      const limiter = hybrid(rules);
      expect(await send(limiter, "ada", 10_000)).toBe(10_000);
      expect(await usedIn(redis, "ada", rules)).toBeGreaterThanOrEqual(10_000);
      await limiter.close();
      expect(await usedIn(redis, "ada", rules)).toBe(10_000);
    });
  },
);

it("makes at most one Redis call for 100 decisions on a busy key", async () => {
  const limiter = hybrid([ROOMY]);
  for (let request = 0; request < 50_000; request++) await limiter.consume("ada");
  expect(limiter.stats().store.calls).toBeLessThan(500);
});

it("has requests wait for a lease that is on its way, but not for one that is late", async () => {
  const limiter = hybrid([ROOMY]);
  await limiter.consume("ada", { cost: 1000 });
  const { calls } = limiter.stats().store;
  const callsSince = () => limiter.stats().store.calls - calls;
  redis.freeze();
  // The first few make the key busy. The others would fill several batches, which go at once.
  const decisions = times(200, () => limiter.consume("ada"));
  const atOnce = callsSince();
  await until(() => callsSince() > 1).finally(redis.resume);
  expect([atOnce, countAllowed(await decisions)]).toEqual([0, 200]);
});

it("refuses no request of a burst for the units that its own lease holds", async () => {
  const limiter = hybrid([{ ...HOURLY, limit: 2000 }]);
  // Just too few to make the key busy. The burst then takes a lease, and is on its way before that comes.
  expect(countAllowed(await times(9, () => limiter.consume("ada", { cost: 20 })))).toBe(9);
  expect(countAllowed(await times(1820, () => limiter.consume("ada")))).toBe(1820);
  expect(await limiter.consume("ada")).toMatchObject({ allowed: false });
});

it("leaves 95% of the limit within reach when four stores go quiet on new leases", async () => {
  for (const quiet of Array.from({ length: 4 }, () => hybrid([LARGE]))) {
    await times(9, () => quiet.consume("ada", { cost: 100 }));
    await quiet.consume("ada");
  }
  const unspent = (await usedIn(redis, "ada", [LARGE])) - 4 * 901;
  expect(unspent).toBeLessThan(0.05 * LIMIT);
});

it("gives unspent units back when a key goes quiet", async () => {
  await send(hybrid([ROOMY]), "ada", 5000);
  await until(async () => (await usedIn(redis, "ada", [ROOMY])) === 5000);
});

it("keeps a flood from an exhausted caller away from Redis, and ends that with a reset", async () => {
  const limiter = hybrid([{ ...HOURLY, limit: 10 }]);
  let allowed = 0;
  for (let request = 0; request < 10_000; request++)
    allowed += Number((await limiter.consume("ada")).allowed);
  expect(allowed).toBe(10);
  expect(limiter.stats().store.calls).toBeLessThan(100);

  await limiter.reset("ada");
  expect(await limiter.consume("ada")).toMatchObject({ allowed: true, used: 1 });
});

it.each([
  { what: "reset", undo: (limiter) => limiter.reset("ada") },
  { what: "refund", undo: (limiter, charge) => limiter.settle(charge, 0) },
])("keeps no refusal that was on its way during a $what", async ({ undo }) => {
  const limiter = hybrid([{ ...HOURLY, limit: 1 }]);
  const charge = await limiter.consume("ada");
  await Promise.all([times(20, () => limiter.consume("ada")), undo(limiter, charge)]);
  expect(await limiter.consume("ada")).toMatchObject({ allowed: true });
});

it("reports the other rules' figures when it refuses locally", async () => {
  const limiter = hybrid([HOURLY, { ...HOURLY, name: "small", limit: 5 }]);
  await send(limiter, "ada", 100);
  const { rules } = await limiter.consume("ada");
  expect(rules).toMatchObject([
    { allowed: true, remaining: 995 },
    { allowed: false, remaining: 0 },
  ]);
});

it("counts refusals towards a ban while another rule refuses too", async () => {
  const banning = { ...HOURLY, name: "login", limit: 5, ban: { after: 100, within: "1h", for: "1d" } };
  const limiter = hybrid([{ ...HOURLY, limit: 5 }, banning]);
  await send(limiter, "ada", 150);
  expect(await limiter.consume("ada")).toMatchObject({ reason: "blocked", rule: "login" });
});

it("refuses locally only what Redis would refuse", async () => {
  const limiter = hybrid([{ ...HOURLY, limit: 10, tiers: { pro: { limit: 20 } } }]);
  const first = await limiter.consume("ada", { cost: 8 });
  for (let request = 0; request < 100; request++) await limiter.consume("ada", { cost: 5 });
  expect(await limiter.consume("ada", { cost: 2 })).toMatchObject({ allowed: true, used: 10 });
  for (let request = 0; request < 100; request++) await limiter.consume("ada");
  expect(await limiter.consume("ada", { cost: 0 })).toMatchObject({ allowed: true });
  expect(await limiter.consume("ada", { cost: 11 })).toMatchObject({ reason: "too-costly" });
  expect(await limiter.consume("ada", { tier: "pro" })).toMatchObject({ allowed: true, used: 11 });
  for (let request = 0; request < 100; request++) await limiter.consume("ada");
  await limiter.settle(first, 0);
  expect(await limiter.consume("ada")).toMatchObject({ allowed: true, used: 4 });
});

it("spends no lease on a request that another rule refuses", async () => {
  const rules = [ROOMY, { name: "small", limit: 100, window: "1h", algorithm: "sliding-log" }];
  const limiter = hybrid(rules);
  await send(limiter, { api: "ada" }, 2000);
  expect(await send(limiter, "ada", 1000)).toBe(100);
  await limiter.close();
  expect(await usedIn(redis, "ada", [ROOMY])).toBe(2100);
});

it("settles a charge that came from a lease", async () => {
  const limiter = hybrid([ROOMY]);
  await send(limiter, "ada", 2000);
  await limiter.settle(await limiter.consume("ada"), 0);
  await limiter.settle(await limiter.consume("ada"), 30);
  await limiter.close();
  expect(await usedIn(redis, "ada", [ROOMY])).toBe(2030);
});

it("heeds a block at once where it was made, and when the lease ends elsewhere", async () => {
  const [here, elsewhere] = [hybrid([ROOMY]), hybrid([ROOMY])];
  await Promise.all([send(here, "ada", 2000), send(elsewhere, "ada", 2000)]);
  await here.block("ada", "1h");
  expect(await here.consume("ada")).toMatchObject({ reason: "blocked" });
  await sleep(1010);
  expect(await elsewhere.consume("ada")).toMatchObject({ reason: "blocked" });
});

it("shares its counters with redisStore", async () => {
  const limiters = [hybrid([LARGE]), limiterOn(redis.connect(), { ...PATIENT, rules: [LARGE] })];
  const [leased, exact] = await Promise.all(limiters.map((limiter) => send(limiter, "ada", 0.75 * LIMIT)));
  await limiters[0].close();
  expect(leased + exact).toBe(await usedIn(redis, "ada", [LARGE]));
  expect(leased + exact).toBeLessThanOrEqual(LIMIT);
  expect(leased + exact).toBeGreaterThanOrEqual(0.95 * LIMIT);
});

describe.each([
  { where: "one Redis", getServer: () => redis },
  { where: "a Cluster", getServer: () => startingCluster },
])("on $where", ({ getServer }) => {
  const burst = fc.record({
    by: fc.nat(1),
    caller: fc.constantFrom("ada", "bob"),
    size: fc.integer({ min: 1, max: 150 }),
    cost: fc.nat(4),
    refunded: fc.nat(5),
    waits: fc.boolean(),
  });
  const limits = fc.tuple(...[2000, 3000, 4000].map((max) => fc.integer({ min: 100, max })));

  it("ends any traffic with Redis holding just what was admitted, within every limit", async () => {
    const server = await getServer();
    const clients = [server.connect(), server.connect()];
    let run = 0;
    const property = fc.asyncProperty(limits, fc.array(burst, { minLength: 20 }), async (figures, bursts) => {
      run++;
      const rules = [
        { ...HOURLY, name: "caller", limit: figures[0] },
        { ...HOURLY, name: "log", limit: figures[1], algorithm: "sliding-log" },
        { ...HOURLY, name: "everyone", limit: figures[2] },
      ];
      const limiters = clients.map((client) => limiterOn(client, { ...PATIENT, store: hybridStore, rules }));
      const keysOf = (caller) => ({ caller: caller + run, log: caller + run, everyone: run });
      const spent = { ada: 0, bob: 0 };

      async function request({ by, caller, cost, refunded }, index) {
        const decision = await limiters[by].consume(keysOf(caller), { cost });
        if (decision.allowed && index < refunded) await limiters[by].settle(decision, 0);
        else if (decision.allowed) spent[caller] += cost;
      }
      const sent = [];
      for (const one of bursts) {
        sent.push(times(one.size, (index) => request(one, index)));
        if (one.waits) await sent.at(-1);
      }
      await Promise.all(sent);
      await Promise.all(limiters.map((limiter) => limiter.close()));

      for (const caller of ["ada", "bob"]) {
        const counts = (await limiters[0].peek(keysOf(caller))).rules.map(({ used }) => used);
        expect(counts).toEqual([spent[caller], spent[caller], spent.ada + spent.bob]);
        for (const [index, count] of counts.entries()) expect(count).toBeLessThanOrEqual(figures[index]);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 12, endOnFailure: true });
  });
});

it("fills a limit that all callers share on a Cluster", async () => {
  const cluster = await startingCluster;
  const rules = [ROOMY, { ...LARGE, name: "everyone" }];
  const limiter = hybrid(rules, cluster);
  const callers = ["ada", "bob", "cy"];
  const allowed = await Promise.all(callers.map((api) => send(limiter, { api, everyone: "all" }, LIMIT / 2)));
  await limiter.close();
  expect(await Promise.all(callers.map((key) => usedIn(cluster, key, [ROOMY])))).toEqual(allowed);
  const sum = allowed.reduce((all, count) => all + count);
  expect(sum).toBeLessThanOrEqual(LIMIT);
  expect(sum).toBeGreaterThanOrEqual(0.95 * LIMIT);
});
