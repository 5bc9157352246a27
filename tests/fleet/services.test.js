// Servers that are not one plain Redis, as managed services and proxies are.
import { setTimeout as sleep } from "node:timers/promises";
import {
  hasSynced,
  isNodeRedis,
  startCluster,
  startRedis,
  startRelay,
  startTwemproxy,
  until,
  withPrelude,
} from "@spillway/testkit";
import { beforeAll, describe, expect, it } from "vitest";
import { DAILY, spread } from "./support/fleet.js";
import { onEveryLibrary } from "./support/libraries.js";
import {
  countAllowed,
  countDegraded,
  eventNames,
  forTest,
  HOURLY,
  limiterOn,
  PATIENT,
  times,
  untilShared,
  usedIn,
} from "./support/limiters.js";

async function startOneNodeCluster() {
  const cluster = await startCluster({ masters: 1 });
  return { connect: cluster.masters[0].connect, stop: cluster.stop };
}

describe.each([
  { service: "a cluster-enabled Redis", start: startOneNodeCluster, sharesTag: true },
  { service: "twemproxy", start: () => startTwemproxy(), sharesTag: false },
  { service: "twemproxy with hash tags", start: () => startTwemproxy({ hashTags: true }), sharesTag: true },
])("a plain client on $service", ({ start, sharesTag }) => {
  let server;
  beforeAll(async () => {
    server = await start();
    return server.stop;
  });
  const open = (library, rules) =>
    limiterOn(server.connect({ library }), { ...PATIENT, prefix: library, rules });

  it(
    "counts exactly when many callers come in one turn",
    onEveryLibrary(async (library) => {
      const limiter = open(library, [{ ...DAILY, limit: 5 }]);
      const passed = Array(12).fill(0);
      // Another caller comes first each time.
      for (let round = 0; round < 12; round++) {
        await times(12, async (index) => {
          const caller = (round + index) % 12;
          const { allowed, degraded } = await limiter.consume(`caller-${caller}`);
          if (allowed || degraded) passed[caller]++;
        });
      }
      expect(passed).toEqual(Array(12).fill(5));
      expect(limiter.events).toEqual([]);
    }),
  );

  it(
    "counts exactly under rules with two keys",
    onEveryLibrary(async (library) => {
      const limiter = open(library, [
        { ...DAILY, name: "user", limit: 5 },
        { ...DAILY, name: "everyone", limit: 20 },
      ]);
      const decisions = await times(30, (index) =>
        limiter.consume({ user: `user-${index}`, everyone: "all" }),
      );
      await limiter.close();
      expect([countAllowed(decisions), countDegraded(decisions)]).toEqual([20, 0]);
      const used = await times(30, async (index) => (await limiter.peek({ user: `user-${index}` })).used);
      expect(used).toEqual(decisions.map(({ allowed }) => Number(allowed)));
    }),
  );

  it("finds each of a caller's rules again, and keeps them in one script if it may", async () => {
    const rules = Array.from({ length: 12 }, (_, index) => ({ ...DAILY, name: `layer-${index}` }));
    const limiter = open("ioredis 6", rules);
    await untilShared(limiter);
    const { calls } = limiter.stats().store;
    await limiter.consume("ada");
    expect(limiter.stats().store.calls - calls).toBe(sharesTag ? 1 : 12);
    for (const { name } of rules) expect(await limiter.peek({ [name]: "ada" })).toMatchObject({ used: 1 });
  });
});

it("charges a request once that a frozen Redis with no clock runs late", async () => {
  const redis = await forTest(startRedis());
  await redis.connect().acl("SETUSER", "default", "-time");
  const limiter = limiterOn(redis.connect(), { rules: [{ ...HOURLY, limit: 3 }] });
  await untilShared(limiter);
  redis.freeze();
  expect(countAllowed(await times(5, () => limiter.consume("ada")))).toBe(3);
  redis.resume();
  await untilShared(limiter);
  await limiter.close();
  expect(await usedIn(redis, "ada")).toBe(3);
});

it.concurrent("keeps many callers in one script on a single server, and leaves no key of its own there", async () => {
  const redis = await forTest(startRedis());
  const limiter = limiterOn(redis.connect());
  await untilShared(limiter);
  const { calls } = limiter.stats().store;
  await times(20, (index) => limiter.consume(`caller-${index}`));
  expect(limiter.stats().store.calls - calls).toBe(1);
  expect(await redis.connect().dbsize()).toBe(20);
});

it.concurrent("follows a service that is sharded while it runs", async () => {
  const [redis, cluster] = await Promise.all([forTest(startRedis()), forTest(startCluster({ masters: 1 }))]);
  const relay = await forTest(startRelay(redis.port));
  const client = relay.connect();
  const limiter = limiterOn(client);
  await untilShared(limiter);
  relay.pointAt(cluster.masters[0].port);
  relay.cut();
  await client.ping();

  const decisions = await times(300, (index) => limiter.consume(`caller-${index % 100}`));
  expect(decisions.map(({ used }) => used)).toEqual(decisions.map((_, index) => 1 + Math.floor(index / 100)));
  expect(limiter.events).toEqual([]);
});

it.concurrent(
  "counts exactly on the senders' clocks where scripts may not call TIME",
  onEveryLibrary(async (library) => {
    const redis = await forTest(startRedis());
    await redis.connect().acl("SETUSER", "default", "-time");
    const fleet = [1, 2].map(() => limiterOn(redis.connect({ library }), { ...PATIENT, rules: [DAILY] }));
    expect(await spread(fleet, 120, "ada")).toBe(100);
    const { retryAfterMs, degraded } = await fleet[0].consume("ada");
    expect([degraded, Math.round(retryAfterMs / 3_600_000)]).toEqual([false, 24]);
    expect(fleet.flatMap(eventNames)).toEqual([]);
  }),
);

it.concurrent("keeps a growing log's expiry on a server as old as Redis 5, which has no KEEPTTL", async () => {
  const prelude = `
    local real = redis
    local redis = { pcall = real.pcall, call = function(...)
      assert(({ ... })[4] ~= "KEEPTTL", "ERR syntax error")
      return real.call(...)
    end }
  `;
  const client = (await forTest(startRedis())).connect();
  const limiter = limiterOn(withPrelude(client, prelude), { ...PATIENT, rules: [DAILY] });
  for (let used = 1; used <= 20; used++) {
    expect(await limiter.consume("ada")).toMatchObject({ used, degraded: false });
    // Charges in the same millisecond would share an entry.
    await sleep(2);
  }
  const [key] = await client.keys("*");
  expect(await client.strlen(key)).toBeGreaterThan(35);
  expect(await client.pttl(key)).toBeGreaterThan(0);
});

it.concurrent("reports a server that can never run the script once, with the cause and the fix", async () => {
  const withAcl =
    (...grants) =>
    async () => {
      const redis = await forTest(startRedis());
      await redis.connect().acl("SETUSER", "default", ...grants);
      return redis;
    };
  const servers = {
    "runs Lua scripts": () => forTest(startRedis({ config: ['rename-command EVAL ""'] })),
    "run EVAL and EVALSHA": withAcl("-@scripting"),
    "the store's prefix": withAcl("resetkeys", "~other:*"),
    // A probe needs no SETRANGE, and a long log does.
    SETRANGE: withAcl("-setrange"),
    "pass a Cluster client": async () => (await forTest(startCluster())).masters[0],
  };
  const rules = [{ ...HOURLY, algorithm: "sliding-log" }];

  await Promise.all(
    Object.entries(servers).map(async ([fix, start]) => {
      const limiter = limiterOn((await start()).connect(), { ...PATIENT, rules });
      const keepBusy = () =>
        Promise.all([limiter.consume("ada"), limiter.consume(String(Math.random())), sleep(1)]);
      await until(() => keepBusy().then(() => limiter.events.length > 0), { interval: 0 });
      for (const end = performance.now() + 700; performance.now() < end; ) await keepBusy();
      expect(eventNames(limiter), fix).toEqual(["storeDown"]);
      expect(limiter.events[0].error.message).toMatch(/^This Redis cannot run the store's script/);
      expect(limiter.events[0].error.message).toContain(fix);
    }),
  );
});

describe.concurrent("the manual's advice", () => {
  const TIMEOUTS = {
    ioredis: { socketTimeout: 500 },
    "node-redis": { pingInterval: 200, socket: { socketTimeout: 500, reconnectStrategy: 50 } },
  };

  it(
    "socketTimeout leaves a host that vanished without closing its connections",
    onEveryLibrary(async (library) => {
      const [old, fresh] = await times(2, () => forTest(startRedis()));
      const relay = await forTest(startRelay(old.port));
      const [advised, plain] = [TIMEOUTS[library.split(" ")[0]] ?? TIMEOUTS.ioredis, {}].map((options) =>
        limiterOn(relay.connect({ library, ...options }), {}),
      );
      await Promise.all([advised, plain].map((limiter) => untilShared(limiter)));
      relay.pointAt(fresh.port);
      old.freeze();

      await Promise.all([advised, plain].map((limiter) => limiter.peek("ada")));
      await untilShared(advised);
      expect(await plain.peek("ada")).toMatchObject({ degraded: true });
    }),
  );

  it(
    "reconnectOnError leaves a demoted master that keeps its connections open",
    onEveryLibrary(async (library) => {
      const [old, fresh] = await times(2, () => forTest(startRedis()));
      const relay = await forTest(startRelay(old.port));
      const reconnectOnError = (error) => error.message.includes("READONLY");
      const client = relay.connect({ library, reconnectOnError });
      const [advised, plain] = [limiterOn(client), limiterOn(relay.connect({ library }))];
      advised.on("storeDown", ({ error }) => {
        if (!isNodeRedis(library) || !reconnectOnError(error)) return;
        client.destroy();
        return client.connect();
      });
      await Promise.all([advised, plain].map((limiter) => untilShared(limiter)));
      relay.pointAt(fresh.port);
      const admin = old.connect();
      await admin.replicaof(fresh.host, fresh.port);
      await until(() => hasSynced(admin));

      await Promise.all([advised, plain].map((limiter) => limiter.consume("ada")));
      await untilShared(advised);
      await advised.close();
      expect(await usedIn(fresh, "ada")).toBe(1);
      expect(await plain.consume("ada")).toMatchObject({ degraded: true });
    }),
  );
});
