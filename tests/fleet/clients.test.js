import { createNodeRedis4, isNodeRedis, LIBRARIES, startRedis, until } from "@spillway/testkit";
import { ConfigError, hybridStore, redisStore } from "spillway";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { EVERY_ALGORITHM, useEveryOperation } from "./support/every-algorithm.js";
import { leastAcl } from "./support/least-acl.js";
import { IOREDIS_AND_FORK, NODE_REDIS } from "./support/libraries.js";
import { countAllowed, countDegraded, HOURLY, limiterOn, PATIENT, times } from "./support/limiters.js";
import { startProcess } from "./support/processes.js";

let redis;
let admin;
beforeAll(async () => {
  redis = await startRedis();
  admin = redis.connect();
  return redis.stop;
});
beforeEach(() => admin.flushall());

const OPTIONS = [
  {},
  { keyPrefix: "app:" },
  { lazyConnect: true },
  { lazyConnect: true, enableOfflineQueue: false },
  { enableAutoPipelining: true },
  { enableAutoPipelining: true, keyPrefix: "app:" },
  { stringNumbers: true },
  { db: 3 },
];

it.each([
  ...OPTIONS.flatMap((options) => IOREDIS_AND_FORK.map((library) => ({ library, ...options }))),
  ...NODE_REDIS.flatMap((library) => [2, 3].map((RESP) => ({ library, RESP }))),
  { library: "node-redis 6", keyPrefix: "app:" },
  { keyPrefix: null },
  { protocol: 2 },
  { protocol: 3 },
  { protocol: 3, replyMapping: "resp3" },
])("counts exactly on a client with %j", async (options) => {
  const rules = [
    { ...HOURLY, limit: 100 },
    { ...HOURLY, name: "log", algorithm: "sliding-log" },
  ];
  const limiter = limiterOn(redis.connect(options), { ...PATIENT, rules });
  const decisions = await times(150, () => limiter.consume("ada"));
  expect([countAllowed(decisions), countDegraded(decisions)]).toEqual([100, 0]);
  await admin.script("FLUSH");
  await limiter.settle(decisions[0], 0);
  expect((await limiter.peek("ada")).rules).toMatchObject([{ used: 99 }, { used: 99 }]);

  const keys = await redis.connect({ db: options.db }).keys("*");
  expect(keys).toEqual(Array(2).fill(expect.stringMatching(`^${options.keyPrefix ?? ""}spillway:2:`)));
});

it("shares counters between the libraries, also under a keyPrefix", async () => {
  const libraries = LIBRARIES.filter((library) => library !== "node-redis 5");
  for (const [index, library] of libraries.entries()) {
    const limiter = limiterOn(redis.connect({ library, keyPrefix: "app:" }));
    expect(await limiter.consume("ada")).toMatchObject({ used: index + 1, degraded: false });
  }
});

it("shares counters between the libraries under a prefix that is not ASCII", async () => {
  for (const [index, library] of LIBRARIES.entries()) {
    const limiter = limiterOn(redis.connect({ library }), { ...PATIENT, prefix: "café-店" });
    expect(await limiter.consume("ada")).toMatchObject({ used: index + 1, degraded: false });
  }
  expect(await admin.keys("café-店:2:*")).toHaveLength(1);
});

it("refuses a client of node-redis 4, and names the versions that it takes", () => {
  expect(() => redisStore({ client: createNodeRedis4() })).toThrow("node-redis 5 or 6");
});

it("leaves a lazy client unconnected until the first decision", async () => {
  const client = redis.connect({ lazyConnect: true });
  const limiter = limiterOn(client);
  await admin.ping();
  expect(client.status).toBe("wait");
  expect(await limiter.consume("ada")).toMatchObject({ degraded: false });
});

it("keeps apart services that have their own prefix", async () => {
  const client = redis.connect();
  for (const prefix of ["shop", "blog"]) {
    expect(await limiterOn(client, { ...PATIENT, prefix }).consume("ada")).toMatchObject({ used: 1 });
  }
});

it("keeps apart callers whose keys are the same as a store's prefix", async () => {
  const client = redis.connect();
  for (const prefix of ["shop", "blog"]) {
    const limiter = limiterOn(client, { ...PATIENT, prefix });
    for (const key of ["shop", "blog"]) expect(await limiter.consume(key)).toMatchObject({ used: 1 });
    expect(await admin.keys(`${prefix}:2:*`)).toHaveLength(2);
  }
});

it.each(IOREDIS_AND_FORK)(
  "counts on a client of %s behind a proxy that binds its methods",
  async (library) => {
    const client = redis.connect({ library });
    const get = (_, name) => (typeof client[name] === "function" ? client[name].bind(client) : client[name]);
    const limiter = limiterOn(new Proxy({}, { get }));
    expect(await limiter.consume("ada")).toMatchObject({ used: 1, degraded: false });
  },
);

it("adds one listener to a client, however many stores share it", () => {
  const client = redis.connect({ lazyConnect: true });
  const before = client.listenerCount("close");
  for (let count = 0; count < 20; count++) redisStore({ client });
  expect(client.listenerCount("close")).toBe(before + 1);
});

it.each(LIBRARIES)("falls back without waiting once a client of %s has been closed", async (library) => {
  const client = redis.connect({ library });
  const limiter = limiterOn(client, { timeout: "1h" });
  await limiter.consume("ada");
  await client.quit();
  expect(await limiter.consume("ada")).toMatchObject({ degraded: true });
});

describe.each([redisStore, hybridStore].map((store) => ({ store })))("$store.name", ({ store }) => {
  it.each([
    { client: undefined },
    { client: "redis://:secret@localhost" },
    { client: { sendCommand() {} } },
    { prefix: "{app}" },
    { prefix: "" },
    { timeout: 0 },
    { timeout: "soon" },
    { instances: 0 },
    { url: "redis://localhost" },
  ])("refuses %o at start-up", (options) => {
    const create = () => store({ client: admin, ...options });
    expect(create).toThrow(ConfigError);
    expect(create).toThrow(Object.keys(options)[0]);
    expect(create).not.toThrow("secret");
  });
});

it.each(LIBRARIES)("needs the documented ACL and no more, on %s", async (library) => {
  await admin.acl("SETUSER", "limiter", "reset", "on", ">password", ...leastAcl.single);
  await admin.config("RESETSTAT");
  const client = redis.connect({ library, username: "limiter", password: "password" });
  for (const rule of EVERY_ALGORITHM) {
    const limiter = limiterOn(client, { ...PATIENT, rules: [rule] });
    await useEveryOperation(limiter, "ada");
    await limiter.close();
    expect(limiter.events).toEqual([]);
  }
  // A long log is written in its own way.
  const long = limiterOn(client, { ...PATIENT, rules: [{ ...HOURLY, algorithm: "sliding-log" }] });
  await until(async () => (await long.consume("ada")).used > 100, { interval: 2 });
  await long.blocked();

  const used = await admin.info("commandstats");
  const isNeeded = (word) => word.startsWith("+") && !(word === "+info" && isNodeRedis(library));
  for (const grant of leastAcl.single.filter(isNeeded)) {
    expect(used).toContain(`cmdstat_${grant.slice(1)}:`);
  }
});

it("gives every key an expiry, and keeps a caller's text out of Redis unless it can be blocked", async () => {
  const secret = "sk_live_0123456789";
  const monitor = await admin.monitor();
  const sent = [];
  monitor.on("monitor", (_time, args) => sent.push(args.join(" ")));
  const limiter = limiterOn(redis.connect(), { ...PATIENT, rules: EVERY_ALGORITHM });
  await useEveryOperation(limiter, "ada");
  // A block is stored with its key, for `blocked` to list.
  const rules = EVERY_ALGORITHM.filter(({ ban }) => !ban);
  const unbanning = limiterOn(redis.connect(), { ...PATIENT, rules });
  await unbanning.settle(await unbanning.consume(secret), 2);
  await unbanning.consume(`${secret}\r\n{}*${"long".repeat(10_000)}`, { tier: "pro" });

  const keys = await admin.keys("*");
  expect(keys).toHaveLength(EVERY_ALGORITHM.length + 2 * rules.length);
  for (const key of keys) {
    expect(await admin.pttl(key), key).toBeGreaterThan(0);
    expect(key).toMatch(/^spillway:2:\{[\w-]{16}\}:[a-z]+$/);
    expect((await admin.getBuffer(key)).includes(secret)).toBe(false);
  }
  await until(() => sent.some((command) => /^pttl/i.test(command)));
  monitor.disconnect();
  expect(sent.join()).not.toContain(secret);
});

it("keeps no memory for stores that were closed", async () => {
  const worker = await startProcess({ url: redis.url, rules: [HOURLY] });
  await worker.call("useAndCloseStores", 1000);
  const before = await worker.call("heldBytes");
  await worker.call("useAndCloseStores", 1000);
  expect((await worker.call("heldBytes")) - before).toBeLessThan(1_000_000);
});
