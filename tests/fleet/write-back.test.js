// What happened during an outage reaches Redis afterwards, once.
import { setTimeout as sleep } from "node:timers/promises";
import { startRedis, startRelay, until } from "@spillway/testkit";
import { hybridStore, redisStore } from "spillway";
import { describe, expect, it } from "vitest";
import { DAILY, spread, startFleet, takeDown, untilAllShared } from "./support/fleet.js";
import { onEveryLibrary } from "./support/libraries.js";
import {
  ALONE,
  collectWarnings,
  countAllowed,
  forTest,
  limiterOn,
  PATIENT,
  settlesWithin,
  times,
  untilShared,
  usedIn,
} from "./support/limiters.js";

const SLOTS = { name: "slots", algorithm: "concurrency", limit: 2, ttl: "30s" };
const ALGORITHMS = ["sliding-window", "sliding-counter", "sliding-log", "token-bucket", "fixed-window"];
const RULES = ALGORITHMS.map((algorithm) => ({
  ...DAILY,
  name: algorithm,
  algorithm,
  ...(algorithm === "fixed-window" && { anchor: "first-request" }),
}));

async function startOne(options, clientOptions) {
  const redis = await forTest(startRedis());
  const limiter = limiterOn(redis.connect(clientOptions), { rules: [DAILY], ...options });
  await untilShared(limiter);
  return { redis, limiter };
}

async function comeBack(redis, limiter) {
  redis.resume();
  await untilShared(limiter);
}

const usedByRule = async (limiter, key) => (await limiter.peek(key)).rules.map(({ used }) => used);

describe.each([{ store: redisStore }, { store: hybridStore }])("$store.name", ({ store }) => {
  it.concurrent.each([
    { begin: "freeze", end: "resume" },
    { begin: "kill", end: "restart" },
  ])("charges what was admitted after a $begin, once", async ({ begin, end }) => {
    const { redis, fleet } = await startFleet({ store, rules: RULES });
    await takeDown(redis, fleet, begin);
    expect(await spread(fleet, 30, "ada")).toBe(30);
    await redis[end]();
    // It needs no traffic and no close to prompt it.
    await until(async () => (await usedIn(redis, "ada", RULES)) >= 30);
    await untilAllShared(fleet);
    await Promise.all(fleet.map((limiter) => limiter.close()));
    expect(await usedByRule(fleet[0], "ada")).toEqual(RULES.map(() => 30));
  });
});

it.concurrent(
  "carries out a release, a refund and a settlement that met a freeze",
  onEveryLibrary(async (library) => {
    const { redis, limiter } = await startOne({ rules: [DAILY, SLOTS] }, { library });
    const held = await times(2, () => limiter.consume({ slots: "ada" }));
    const [refunded, settled] = await times(2, () => limiter.consume({ api: "ada" }, { cost: 10 }));
    redis.freeze();
    // The first two are on their way when the outage begins.
    await Promise.all([limiter.release(held[0]), limiter.settle(refunded, 0)]);
    await Promise.all([limiter.release(held[1]), limiter.settle(settled, 25)]);
    expect(await limiter.peek("ada")).toMatchObject({ degraded: true, rules: [{ used: 25 }, { used: 0 }] });

    await comeBack(redis, limiter);
    expect(await usedByRule(limiter, "ada")).toEqual([25, 0]);
  }),
);

it.concurrent("settles a charge of the outage, before or after it has been written back", async () => {
  const { redis, limiter } = await startOne({ rules: RULES });
  redis.freeze();
  const [inFlight] = await times(1, () => limiter.consume("ada", { cost: 10 }));
  const [before, after, raised] = await times(4, () => limiter.consume("ada", { cost: 10 }));
  await limiter.settle(inFlight, 1);
  await limiter.settle(before, 2);
  await comeBack(redis, limiter);
  expect(await usedByRule(limiter, "ada")).toEqual(RULES.map(() => 33));

  await limiter.settle(after, 0);
  await limiter.settle(raised, 15);
  expect(await usedByRule(limiter, "ada")).toEqual(RULES.map(() => 28));
});

it.concurrent("holds a slot of the outage in Redis for as long as the work goes on", async () => {
  const rules = [{ ...SLOTS, limit: 3, ttl: "1s" }];
  const { redis, limiter } = await startOne({ rules });
  await takeDown(redis, [limiter]);
  const [done, first, second] = await times(3, () => limiter.consume("ada"));
  await limiter.release(done);
  await comeBack(redis, limiter);
  await limiter.release(first);
  await sleep(1200);
  expect(await usedIn(redis, "ada", rules)).toBe(1);
  await limiter.release(second);
  expect(await usedIn(redis, "ada", rules)).toBe(0);
});

it.concurrent("carries a block of the outage over to Redis, unless it was reset or has ended", async () => {
  const { redis, limiter } = await startOne();
  await takeDown(redis, [limiter]);
  for (const [key, duration] of [
    ["ada", "1h"],
    ["ada", "1m"],
    ["bob", "1h"],
    ["cy", "1ms"],
  ]) {
    await expect(limiter.block(key, duration)).rejects.toThrow("until it is back");
  }
  await limiter.reset("bob").catch(() => {});
  await comeBack(redis, limiter);
  const { reason, retryAfterMs } = await limiter.consume("ada");
  expect([reason, Math.round(retryAfterMs / 3_600_000)]).toEqual(["blocked", 1]);
  await limiter.close();
  expect(await limiterOn(redis.connect(), { ...PATIENT, rules: [DAILY] }).blocked()).toMatchObject([
    { key: "ada" },
  ]);
});

it.concurrent("carries a ban of the outage over to Redis", async () => {
  const rules = [{ ...DAILY, limit: 1, ban: { after: 2, within: "1h", for: "1h" } }];
  const { redis, limiter } = await startOne({ rules });
  await takeDown(redis, [limiter]);
  await spread([limiter], 5, "ada");
  await comeBack(redis, limiter);
  await limiter.close();
  const [{ key, until: endsAt }] = await limiterOn(redis.connect(), { ...PATIENT, rules }).blocked();
  expect([key, Math.round((endsAt - Date.now()) / 3_600_000)]).toEqual(["ada", 1]);
  expect(await usedIn(redis, "ada", rules)).toBe(1);
});

it.concurrent.each([{ store: redisStore }, { store: hybridStore }])(
  "carries resets and overrides over in their order, on $store.name",
  async ({ store }) => {
    const { redis, limiter } = await startOne({ store });
    const keys = ["reset", "raised", "ended", "replaced"];
    for (const key of keys) {
      await limiter.override(key, { limit: 200, for: "1h" });
      await limiter.consume(key, { cost: 50 });
    }
    await limiter.block("reset", "1h");
    await takeDown(redis, [limiter]);
    const fails = (command) => expect(command).rejects.toThrow("until it is back");
    await fails(limiter.reset("reset"));
    expect(await limiter.consume("reset", { cost: 7 })).toMatchObject({ used: 7, limit: 200 });
    for (const limit of [300, 400]) await fails(limiter.override("raised", { limit, for: "1h" }));
    await fails(limiter.reset("raised"));
    await fails(limiter.override("ended", { limit: null }));
    await fails(limiter.override("replaced", { limit: 300, for: "1h" }));

    const replaced = new Promise((resolve) => {
      limiter.on("storeUp", () => resolve(limiter.override("replaced", { limit: 500, for: "1h" })));
    });
    await comeBack(redis, limiter);
    await replaced;
    await limiter.close();
    const reader = limiterOn(redis.connect(), { ...PATIENT, rules: [DAILY] });
    expect(await Promise.all(keys.map((key) => reader.peek(key)))).toMatchObject([
      { allowed: true, used: 7, limit: 200 },
      { used: 0, limit: 400 },
      { used: 50, limit: 100 },
      { used: 50, limit: 500 },
    ]);
  },
);

it.concurrent("writes back when Redis returns while the limiter is closing", async () => {
  const { redis, limiter } = await startOne();
  await takeDown(redis, [limiter]);
  await spread([limiter], 30, "ada");
  const closed = limiter.close();
  expect(await settlesWithin(20, closed)).toBe(false);
  redis.resume();
  await closed;
  expect(await usedIn(redis, "ada", [DAILY])).toBe(30);
});

it("says once what is lost when it closes without Redis", async () => {
  const redis = await forTest(startRedis());
  const client = redis.connect();
  const limiter = limiterOn(client, { ...PATIENT, rules: [DAILY] });
  await untilShared(limiter);
  await client.quit();
  await until(() => client.status === "end");
  const warnings = collectWarnings();
  await spread([limiter], 30, "ada");
  await limiter.block("bob", "1h").catch(() => {});
  // A client that has been closed is not waited for.
  for (const _ of [1, 2]) expect(await settlesWithin(0, limiter.close())).toBe(true);
  expect(warnings).toMatchObject([
    {
      code: "WRITE_BACK_LOST",
      message: expect.stringContaining('units under "api" (30), blocks under "api" (1)'),
    },
  ]);
});

it.concurrent("owes nothing from before a reset", async () => {
  const { redis, limiter } = await startOne();
  await takeDown(redis, [limiter]);
  const [ada, bob] = await Promise.all(["ada", "bob"].map((key) => limiter.consume(key, { cost: 10 })));
  await limiter.reset("ada").catch(() => {});
  await comeBack(redis, limiter);
  await limiter.peek("bob");
  await limiter.reset("bob");

  for (const [key, decision] of Object.entries({ ada, bob })) {
    await limiter.consume(key, { cost: 7 });
    await limiter.settle(decision, 0);
    expect(await usedIn(redis, key, [DAILY])).toBe(7);
  }
});

it.concurrent("charges all that an open rule admitted within its limit, whatever this process's share", async () => {
  const { redis, limiter } = await startOne({ instances: 5, rules: [{ ...DAILY, onStoreError: "open" }] });
  await takeDown(redis, [limiter]);
  await limiter.consume("ada", { cost: 30 });
  await spread([limiter], 40, "ada");
  await comeBack(redis, limiter);
  expect(await usedByRule(limiter, "ada")).toEqual([70]);
});

it("charges nothing whose window has closed, and no request that any rule refused", async () => {
  const rules = [
    { name: "short", limit: 3, window: "200ms" },
    DAILY,
    { ...DAILY, name: "open", onStoreError: "open" },
  ];
  const { redis, limiter } = await startOne({ rules });
  await takeDown(redis, [limiter]);
  const admitted = countAllowed(await times(10, () => limiter.consume("ada")));
  expect(admitted).toBe(3);
  await sleep(220);
  await comeBack(redis, limiter);
  expect(await usedByRule(limiter, "ada")).toEqual([0, 3, 3]);
});

it("squares a late reply with the answers that were given without it", async () => {
  const redis = await forTest(startRedis());
  const relay = await forTest(startRelay(redis.port));
  const rules = [DAILY, { ...DAILY, name: "strict", onStoreError: "closed" }];
  const limiter = limiterOn(relay.connect(), { ...ALONE, rules });
  await untilShared(limiter);
  await limiterOn(redis.connect(), { rules }).consume({ api: "spent" }, { cost: 100 });

  // The request is on time, and only the reply is slow.
  const delays = [0, 800];
  relay.slowDown(() => delays.shift() ?? 0);
  const decisions = await Promise.all(
    [{ api: "kept" }, { api: "refunded" }, { strict: "refused" }, { api: "spent" }].map((keys) =>
      limiter.consume(keys),
    ),
  );
  expect(decisions.map(({ allowed }) => allowed)).toEqual([true, true, false, true]);
  await limiter.settle(decisions[1], 0);

  await untilShared(limiter);
  await limiter.close();
  const used = await Promise.all(
    ["kept", "refunded", "refused", "spent"].map((key) => usedByRule(limiter, key)),
  );
  expect(used).toEqual([
    [1, 0],
    [0, 0],
    [0, 0],
    [101, 0],
  ]);
});

it.each([
  { lost: "its reply", lose: (relay) => relay.loseNextReply() },
  { lost: "the write-back itself", lose: (relay) => relay.loseNextRequest() },
])(
  "charges once when a connection closes and $lost is lost",
  onEveryLibrary(async (library, { lose }) => {
    const redis = await forTest(startRedis());
    const relay = await forTest(startRelay(redis.port));
    const limiter = limiterOn(relay.connect({ library }), { ...ALONE, rules: [DAILY] });
    await untilShared(limiter);
    await takeDown(redis, [limiter]);
    await spread([limiter], 30, "ada");

    limiter.on("storeUp", () => limiter.events.length === 2 && lose(relay));
    redis.resume();
    await until(() => limiter.events.length >= 4);
    // Time to find out what became of the write-back.
    await sleep(400);
    await until(async () => (await usedIn(redis, "ada", [DAILY])) > 0);
    await untilShared(limiter);
    await limiter.close();
    expect(await usedIn(redis, "ada", [DAILY])).toBe(30);
  }),
);

it("keeps 100,000 charges, warns once past that, and sends them 256 at a time", async () => {
  const { redis, limiter } = await startOne({ timeout: "2s" });
  const admin = redis.connect();
  const warnings = collectWarnings();
  await admin.config("SET", "maxmemory", 1);
  for (let caller = 0; caller < 100_010; caller++) await limiter.consume(`caller-${caller}`);
  expect(await spread([limiter], 150, "caller-0")).toBe(99);
  expect(await spread([limiter], 150, "caller-100005")).toBe(99);

  let mostAtOnce = 0;
  let { calls } = limiter.stats().store;
  limiter.on("storeCall", () => {
    mostAtOnce = Math.max(mostAtOnce, limiter.stats().store.calls - calls++);
  });
  await admin.config("SET", "maxmemory", 0);
  await until(() => limiter.stats().store.healthy);
  await limiter.close();
  expect(await admin.eval('return #redis.call("KEYS", "*:api")', 0)).toBe(100_000);
  expect(await usedIn(redis, "caller-0", [DAILY])).toBe(100);
  // Each call holds 32 or more.
  expect(mostAtOnce).toBeLessThanOrEqual(256 / 32 + 2);
  expect(warnings.map(({ code }) => code)).toEqual(["WRITE_BACK_FULL"]);
});
