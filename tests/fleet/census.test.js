// Processes count themselves in Redis, so that each knows its share with little or no traffic.
import { hash } from "node:crypto";
import { LIBRARIES, startCluster, startRedis, startTwemproxy, until } from "@spillway/testkit";
import fc from "fast-check";
import { hybridStore, redisStore } from "spillway";
import { expect, it } from "vitest";
import { DAILY, spread, takeDown } from "./support/fleet.js";
import { leastAcl } from "./support/least-acl.js";
import { forTest, limiterOn, times } from "./support/limiters.js";

/** Starts a limiter for each of these options, and resolves once each has been to Redis since the last of them joined. */
async function startCounted(redis, members, clientOptions) {
  const monitor = await redis.connect().monitor();
  const joined = new Set();
  const counted = new Set();
  let sender;
  monitor.on("monitor", (_time, [command, key], source) => {
    if (source !== "lua") sender = source;
    if (!/^set/i.test(command) || !key.endsWith(":~processes")) return;
    joined.add(sender + key);
    if (joined.size === slots) counted.add(sender + key);
  });
  const slots = members.flatMap(({ rules = [DAILY] }) => rules).length;
  const clients = members.map((_, index) => redis.connect({ library: LIBRARIES[index], ...clientOptions }));
  const fleet = members.map((options, index) => limiterOn(clients[index], { rules: [DAILY], ...options }));
  await until(() => counted.size === slots);
  monitor.disconnect();
  await Promise.all(clients.map((client) => client.ping()));
  return fleet;
}

/** A slot is a unit in a counter, whose `used` and `extra` the manual's stored format places here. */
async function slotsIn(client) {
  const key = `spillway:2:{${hash("sha256", "api", "base64url").slice(0, 16)}}:~processes`;
  const value = (await client.getBuffer(key)) ?? Buffer.alloc(27);
  return value.readDoubleLE(19) + (value.length > 27 ? value.readDoubleLE(27) : 0);
}

async function startFive(options = {}) {
  const redis = await forTest(startRedis());
  return { redis, fleet: await startCounted(redis, Array(5).fill(options)) };
}

it.concurrent.each([{ store: redisStore }, { store: hybridStore }])(
  "shares a limit between processes that have had no traffic, on $store.name",
  async ({ store }) => {
    const { redis, fleet } = await startFive({ store });
    await takeDown(redis, fleet, "kill");
    expect(await spread(fleet, 1000, "new")).toBe(100);
  },
);

it.concurrent.each([
  { callers: 1, requests: 3 },
  { callers: 1, requests: 10 },
  { callers: 10, requests: 3 },
  { callers: 200, requests: 2 },
])(
  "shares it after $callers callers have sent $requests requests at random",
  async ({ callers, requests }) => {
    const { redis, fleet } = await startFive();
    const picks = fc.sample(fc.nat(4), { seed: 1, numRuns: callers * requests, unbiased: true });
    await times(callers, async (caller) => {
      for (const pick of picks.slice(requests * caller, requests * (caller + 1)))
        await fleet[pick].consume(`caller-${caller}`);
    });
    await takeDown(redis, fleet, "kill");
    const passed = await spread(fleet, 1000, "new");
    expect(passed).toBeGreaterThanOrEqual(85);
    expect(passed).toBeLessThanOrEqual(130);
  },
);

it.concurrent("gives the whole limit where callers keep to one process, also under a rule with no traffic", async () => {
  const { redis, fleet } = await startFive({ rules: [DAILY, { ...DAILY, name: "login" }] });
  await spread([fleet[0]], 10, { api: "ada" });
  await takeDown(redis, [fleet[0]], "kill");
  const passed = [{ api: "ada" }, { api: "new" }, { login: "new" }].map((keys) =>
    spread([fleet[0]], 200, keys),
  );
  expect(await Promise.all(passed)).toEqual([90, 100, 100]);
});

it.concurrent("counts only the processes that have the rule, and needs no more than the least ACL", async () => {
  const redis = await forTest(startRedis());
  await redis.connect().acl("SETUSER", "limiter", "on", ">secret", "+ping", ...leastAcl.single, "-time");
  const worker = { rules: [{ ...DAILY, name: "jobs" }] };
  const fleet = await startCounted(redis, [{}, worker, worker], { username: "limiter", password: "secret" });
  await takeDown(redis, fleet, "kill");
  expect([await spread([fleet[0]], 200, "new"), await spread([fleet[1]], 200, "new")]).toEqual([100, 50]);
});

it.concurrent("keeps one short-lived key for a rule, and stops counting a process that has closed", async () => {
  const { redis, fleet } = await startFive();
  const admin = redis.connect();
  const keys = await admin.keys("*");
  expect(keys).toEqual([expect.stringMatching(/^spillway:2:\{[\w-]{16}\}:~processes$/)]);
  expect(await admin.pttl(keys[0])).toBeGreaterThan(0);
  expect(await admin.pttl(keys[0])).toBeLessThanOrEqual(35_000);
  expect(fleet.map((limiter) => limiter.stats().store.calls)).toEqual([0, 0, 0, 0, 0]);

  await Promise.all(fleet.map((limiter) => limiter.close()));
  const [next] = await startCounted(redis, [{}]);
  await takeDown(redis, [next], "kill");
  expect(await spread([next], 200, "new")).toBe(100);
});

it.concurrent("gives back only its own slot when it closes during a renewal", async () => {
  const redis = await forTest(startRedis());
  await startCounted(redis, [{}, {}]);
  const client = redis.connect();
  await client.ping();
  const limiter = limiterOn(client, { rules: [DAILY] });
  const send = client.sendCommand.bind(client);
  await new Promise((resolve) => {
    client.sendCommand = (command) => {
      // The first call, which takes the slot, carries the script's text.
      if (command.name === "evalsha") queueMicrotask(() => resolve(limiter.close()));
      return send(command);
    };
  });
  // The slot goes back once the renewal has been answered.
  for (let trips = 0; trips < 2; trips++) await client.ping();
  expect(await slotsIn(client)).toBe(2);
});

it.concurrent.each([
  { service: "a Cluster", start: () => startCluster() },
  { service: "twemproxy", start: () => startTwemproxy() },
])("counts the processes on $service", async ({ start }) => {
  const server = await forTest(start());
  const fleet = LIBRARIES.map((library) => limiterOn(server.connect({ library }), { rules: [DAILY] }));
  const admin = server.connect();
  await until(async () => (await slotsIn(admin)) === 5);
  expect(fleet.flatMap(({ events }) => events)).toEqual([]);
});

it.concurrent("wakes no lazy client, and reports no outage of its own", async () => {
  const redis = await forTest(startRedis());
  await redis.kill();
  const lazy = redis.connect({ lazyConnect: true });
  const fleet = [lazy, redis.connect().on("error", () => {})].map((client) =>
    limiterOn(client, { rules: [DAILY] }),
  );
  await redis.restart();
  const admin = redis.connect();
  await until(async () => (await admin.dbsize()) === 1);
  expect([lazy.status, ...fleet.flatMap(({ events }) => events)]).toEqual(["wait"]);
});
