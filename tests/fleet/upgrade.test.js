// Release 0.1.0's own build stores format 1, and this build has to carry on from it.
import { join } from "node:path";
import {
  buildCommit,
  createClock,
  RELEASE,
  startCluster,
  startRedis,
  withClock,
  withPrelude,
} from "@spillway/testkit";
import express from "express";
import * as core from "spillway";
import * as forExpress from "spillway/express";
import request from "supertest";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { burst, DAY, HOUR, MINUTE, passed } from "../core/support/traffic.js";
import { forTest, PATIENT } from "./support/limiters.js";

const current = { ...core, ...forExpress };
let released;
let client;
let clock;

beforeAll(async () => {
  const dist = join(buildCommit(RELEASE), "dist");
  released = { ...(await import(join(dist, "index.mjs"))), ...(await import(join(dist, "express.mjs"))) };
  const redis = await startRedis();
  client = redis.connect();
  return redis.stop;
}, 300_000);

beforeEach(async () => {
  clock = createClock();
  await client.flushall();
});

const storeOf = (build, through = withClock(client, clock)) =>
  build.redisStore({ client: through, ...PATIENT });

/** A limiter of each release, on one Redis. */
const both = (rule, through) =>
  [released, current].map((build) => build.createLimiter({ ...rule, store: storeOf(build, through?.()) }));

const RULES = [
  { algorithm: "sliding-counter", window: "1h" },
  { algorithm: "fixed-window", window: "1d" },
  { algorithm: "fixed-window", window: "month" },
  { algorithm: "fixed-window", window: "1h", anchor: "first-request" },
  { algorithm: "sliding-log", window: "1h" },
  { algorithm: "token-bucket", window: "1d" },
  { algorithm: "gcra", window: "1d" },
  { algorithm: "leaky-bucket", window: "1d", maxDelay: "2d" },
  { algorithm: "concurrency", ttl: "1h" },
].map((rule) => ({ limit: 100, ...rule }));

describe.each([{ name: "api" }, {}])("a rule with the name $name", (naming) => {
  it.each(RULES)("keeps what was used under %j", async (rule) => {
    const [before, after] = both({ ...rule, ...naming });
    for (let minute = 0; minute < 6; minute++) {
      clock.at(minute * MINUTE);
      await burst(before, 10);
    }
    const { used, resetMs } = await before.peek("ada");
    expect(used).toBe(60);
    expect(await after.peek("ada")).toMatchObject({ used, resetMs });
    expect(await passed(after, 100)).toBe(40);
    expect(await passed(before, 100)).toBe(40);
    expect((await after.peek("ada")).retryAfterMs).toBe((await before.peek("ada")).retryAfterMs);
    expect(after.stats().store.outages).toBe(0);
  });

  it("keeps what was used under the old default, for one window", async () => {
    const [before, after] = both({ limit: 100, window: "1h", ...naming });
    await burst(before, 60);
    clock.at(10 * MINUTE);
    expect(await passed(after, 100)).toBe(40);
    clock.at(70 * MINUTE - 1);
    expect(await passed(after, 1)).toBe(0);
    // The old key is still there, and must not be carried over a second time.
    clock.at(70 * MINUTE);
    expect(await passed(after, 200)).toBe(100);
  });
});

it("lets the old default's last window fade as it would have", async () => {
  const [before, after] = both({ limit: 100, window: "1h" });
  await burst(before, 80);
  for (const minute of [60, 75, 90, 105, 120]) {
    clock.at(minute * MINUTE);
    const [old, carried] = [(await before.peek("ada")).used, (await after.peek("ada")).used];
    expect(carried - old).toBeOneOf([0, 1]);
  }
});

it("keeps a long log's units, and frees none of them early", async () => {
  const [before, after] = both({ algorithm: "sliding-log", limit: 1000, window: "1h" });
  for (let ms = 0; ms < 1000; ms++) {
    clock.at(ms);
    await before.consume("ada");
  }
  expect((await after.peek("ada")).used).toBe(1000);
  clock.at(HOUR + 499);
  expect((await after.peek("ada")).used - 500).toBeOneOf([0, 1]);
});

describe("tiers", () => {
  const rule = { name: "api", limit: 5, window: "1m", tiers: { daily: { limit: 9, window: "1d" } } };
  const daily = { tier: "daily" };

  it("keep what was used in each window", async () => {
    const [before, after] = both(rule);
    await Promise.all([burst(before, 2), burst(before, 6, "ada", daily)]);
    expect([await passed(after, 9), await passed(after, 9, "ada", daily)]).toEqual([3, 3]);
  });

  it("keep a block, which was stored with the rule's own window", async () => {
    const [before, after] = both(rule);
    await before.block("ada", "30d");
    clock.at(DAY);
    expect(await after.consume("ada", daily)).toMatchObject({ reason: "blocked", retryAfterMs: 29 * DAY });
  });

  it("are all cleared by a reset, for good", async () => {
    const [before, after] = both(rule);
    await Promise.all([burst(before, 5), burst(before, 9, "ada", daily)]);
    await before.block("ada", "30d");
    await after.reset("ada");
    expect(await passed(after, 9)).toBe(5);
    clock.at(HOUR);
    expect(await passed(after, 20, "ada", daily)).toBe(9);
  });
});

it("keeps strikes, bans, and the length that the next ban doubles", async () => {
  const ban = { after: 3, within: "1h", for: "1h", max: "1d" };
  const [before, after] = both({ name: "login", limit: 1, window: "30d", ban });
  await Promise.all([burst(before, 3, "struck"), burst(before, 4, "banned")]);
  const bans = [];
  after.on("banned", ({ key, durationMs }) => bans.push([key, durationMs]));
  await after.consume("struck");
  expect((await after.consume("banned")).reason).toBe("blocked");
  clock.at(HOUR);
  await burst(after, 3, "banned");
  expect(bans).toEqual([
    ["struck", HOUR],
    ["banned", 2 * HOUR],
  ]);
});

it("has each release enforce the limit while both run", async () => {
  const limiters = both({ name: "api", limit: 100, window: "1m" });
  const admitted = [[], []];
  for (let second = 0; second < 180; second++) {
    clock.at(second * 1000);
    for (const [index, limiter] of limiters.entries()) admitted[index].push(await passed(limiter, 5));
  }
  for (const counts of admitted) {
    const perMinute = [0, 60, 120].map((from) => counts.slice(from, from + 60).reduce((a, b) => a + b));
    for (const count of perMinute) expect(Math.abs(count - 97.5)).toBeLessThanOrEqual(3);
  }
});

it.each(
  Object.entries({
    "an IPv4 address": () => undefined,
    "an IPv6 network": ({ ip }) => ip(),
    "a verified API key": ({ apiKey }) => apiKey({ verify: (key) => `account of ${key}` }),
    "an unverified API key": ({ apiKey }) => apiKey({ verify: false, header: "x-api-key" }),
    "a missing API key": ({ apiKey }) => apiKey({ verify: () => undefined }),
    "a user": ({ user }) => user(),
    "a route": ({ route }) => route(),
    "a header": ({ header }) => header("x-tenant"),
    everyone: ({ everyone }) => everyone(),
    "a function's id": () => (req) => req.user.id,
    "a function's long text": () => () => "long".repeat(100),
    "a function's IPv4 address": () => (req) => req.get("x-forwarded-for"),
    "a combined key": ({ ip, user }) => [ip(), user()],
  }),
)("keeps what was used over HTTP by %s", async (what, keyFor) => {
  const headers = {
    "x-forwarded-for": what.includes("IPv6") ? "2001:db8::7" : "203.0.113.7",
    "x-api-key": "sk_live_1",
    "x-tenant": "acme",
  };
  const remaining = [];
  for (const build of [released, released, current]) {
    const options = { name: "api", key: keyFor(build), limit: 9, window: "1h", trustProxy: 1 };
    const app = express()
      .use((req, _res, next) => Object.assign(req, { user: { id: 7 } }) && next())
      .get("/repos/:id", build.rateLimit({ ...options, store: storeOf(build) }), (_req, res) => res.end());
    remaining.push((await request(app).get("/repos/1").set(headers)).headers["x-ratelimit-remaining"]);
  }
  expect(remaining).toEqual(["8", "7", "6"]);
});

it("declares the old keys on a server that refuses any that a script has not", async () => {
  const STRICT = `
    local real = redis
    local redis = setmetatable({ pcall = function(command, key, ...)
      if key == nil then return real.pcall(command) end
      for _, declared in ipairs(KEYS) do if declared == key then return real.pcall(command, key, ...) end end
      return { err = "ERR script tried accessing undeclared key" }
    end }, { __index = real })
  `;
  const strict = () => withPrelude(client, STRICT);
  const [before, after] = both({ name: "api", limit: 100, window: "1h" }, strict);
  await burst(before, 60);
  expect(await passed(after, 100)).toBe(40);
  expect(after.stats().store.outages).toBe(0);
});

it("keeps what was used on Cluster, behind the client's own key prefix", async () => {
  const cluster = await forTest(startCluster());
  const [before, after] = both({ name: "api", limit: 5, window: "1h" }, () =>
    cluster.connect({ keyPrefix: "app:" }),
  );
  const callers = Array.from({ length: 30 }, (_, index) => `caller-${index}`);
  await Promise.all(callers.map((key) => burst(before, 3, key)));
  expect(new Set(await Promise.all(callers.map((key) => passed(after, 5, key))))).toEqual(new Set([2]));
});

it("lets a week that began on Thursday run to its end, and begins the next on Monday", async () => {
  const [before, after] = both({ algorithm: "fixed-window", limit: 2, window: "1w" });
  const { resetMs } = await before.consume("ada");
  expect(await after.consume("ada")).toMatchObject({ used: 2, resetMs });
  clock.advance(resetMs);
  expect(await after.consume("ada")).toMatchObject({ used: 1, resetMs: 4 * DAY });
});

it("lists the release's blocks, and resets all of its callers for good", async () => {
  const [before, after] = both({ name: "api", limit: 2, window: "1h" });
  const [neighbour] = both({ name: "api:sc", limit: 2, window: "1h" });
  await Promise.all([
    burst(before, 2),
    burst(before, 2, "bob"),
    burst(neighbour, 2),
    before.block("eve", "1h"),
  ]);
  await after.peek("ada");
  const listed = await after.blocked();
  expect(listed).toEqual([
    { rule: "api", key: expect.stringMatching(/^…\w{12}$/), until: clock.now() + HOUR },
  ]);
  await after.reset(listed[0].key);
  expect([await after.blocked(), await passed(after, 1, "eve")]).toEqual([[], 1]);

  await after.resetAll();
  expect([await passed(after, 3), await passed(after, 3, "bob"), await passed(neighbour, 1)]).toEqual([
    2, 2, 0,
  ]);
});
