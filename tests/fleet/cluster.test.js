import { setTimeout as sleep } from "node:timers/promises";
import { isNodeRedis, LIBRARIES, sendWithPrelude, startCluster, startRelay, until } from "@spillway/testkit";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { leastAcl } from "./support/least-acl.js";
import { IOREDIS_AND_FORK, NODE_REDIS, onEveryLibrary } from "./support/libraries.js";
import {
  ALONE,
  countAllowed,
  countDegraded,
  eventNames,
  forTest,
  HOURLY,
  limiterOn,
  PATIENT,
  settlesWithin,
  times,
  untilShared,
  usedIn,
} from "./support/limiters.js";

const CALLERS = Array.from({ length: 60 }, (_, index) => `caller-${index}`);
const LAYERS = [
  { name: "burst", limit: 50, window: "1h", algorithm: "sliding-log" },
  { name: "daily", limit: 80, window: "1d" },
];

const consumeAll = (limiter, callers = CALLERS) => Promise.all(callers.map((key) => limiter.consume(key)));
const untilAllShared = (limiter) => Promise.all(CALLERS.map((key) => untilShared(limiter, key)));

/** Every key in the Cluster, with its master and slot. */
async function placements(masters) {
  const perMaster = masters.map(async (master) => {
    const keys = await master.admin.keys("*");
    return Promise.all(
      keys.map(async (key) => ({ master, slot: await master.admin.cluster("KEYSLOT", key) })),
    );
  });
  return (await Promise.all(perMaster)).flat();
}

/** The callers of each master, found by charging each once in an empty Cluster, which is left empty. */
async function callersByMaster(masters, limiter) {
  const callers = masters.map(() => []);
  for (const key of CALLERS) {
    await limiter.consume(key);
    const sizes = await Promise.all(masters.map(({ admin }) => admin.dbsize()));
    callers[sizes.findIndex((size) => size > 0)].push(key);
    await limiter.reset(key);
  }
  return callers;
}

describe("a Cluster", () => {
  /** One for each library. */
  const clusters = {};
  beforeAll(async () => {
    await Promise.all(
      LIBRARIES.map(async (library) => Object.assign(clusters, { [library]: await startCluster() })),
    );
    return () => Promise.all(Object.values(clusters).map(({ stop }) => stop()));
  });

  const onEveryCluster = (body, libraries) =>
    onEveryLibrary(async (library, ...args) => {
      const cluster = clusters[library];
      await Promise.all(cluster.masters.map(({ admin }) => admin.flushall()));
      function connect(options) {
        const client = cluster.connect({ library, ...options });
        onTestFinished(() => client.disconnect());
        return client;
      }
      await body({ cluster, connect, library }, ...args);
    }, libraries);

  async function spreadsCallers({ cluster, connect }, options) {
    const limiter = limiterOn(connect(options));
    const decisions = await times(900, (index) => limiter.consume(`{same}-${index}`));
    expect(countDegraded(decisions)).toBe(0);
    const keys = await placements(cluster.masters);
    expect(keys).toHaveLength(900);
    for (const master of cluster.masters) {
      expect(keys.filter((key) => key.master === master).length).toBeGreaterThan(240);
    }
    expect(new Set(keys.map(({ slot }) => slot)).size).toBeGreaterThan(100);
  }

  it.each([
    {},
    { keyPrefix: "app:" },
    { enableAutoPipelining: true },
    { lazyConnect: true },
    { scaleReads: "all" },
    { redisOptions: { keyPrefix: "app:", enableAutoPipelining: true } },
  ])(
    "spreads callers over masters and slots with ioredis's %j",
    onEveryCluster(spreadsCallers, IOREDIS_AND_FORK),
  );

  it.each([{}, { keyPrefix: "app:" }, { minimizeConnections: true }])(
    "spreads callers over masters and slots with node-redis's %j",
    onEveryCluster(spreadsCallers, NODE_REDIS),
  );

  const scriptsRun = async ({ masters }) => {
    const stats = (await Promise.all(masters.map(({ admin }) => admin.info("commandstats")))).join();
    return Array.from(stats.matchAll(/cmdstat_eval\w*:calls=(\d+)/g)).reduce(
      (sum, [, calls]) => sum + +calls,
      0,
    );
  };

  it.each([{}, { keyPrefix: "app:" }])(
    "sends one script to each shard, on the keys that a lone call uses, with %j",
    onEveryCluster(async ({ cluster, connect }, options) => {
      const limiter = limiterOn(connect(options), { ...PATIENT, rules: LAYERS });
      for (const key of CALLERS) await limiter.consume(key);
      const before = await scriptsRun(cluster);
      for (const decision of await consumeAll(limiter))
        expect(decision).toMatchObject({ used: 2, degraded: false });
      expect((await scriptsRun(cluster)) - before).toBeLessThan(10);
      expect(await placements(cluster.masters)).toHaveLength(2 * CALLERS.length);
    }),
  );

  it.each([0, 1])(
    "charges a script's callers once each when the slot of number %i is on the move, and after it has gone",
    onEveryCluster(
      async ({ cluster, connect }, place) => {
        const limiter = limiterOn(connect(), PATIENT);
        const [callers] = await callersByMaster(cluster.masters, limiter);
        await limiter.consume(callers[place]);
        const [{ master, slot }] = await placements(cluster.masters);
        const other = cluster.masters.find((node) => node !== master);
        let rounds = 0;
        async function round() {
          // By then, scripts span slots again.
          await sleep(110);
          rounds++;
          const answers = (await consumeAll(limiter, callers)).map(({ used, degraded }) => [used, degraded]);
          expect(answers).toEqual(callers.map((_, index) => [rounds + Number(index === place), false]));
        }
        await moveSlot(cluster.masters, slot, master, other, round);
        await round();
        await moveSlot(cluster.masters, slot, other, master);
        expect(limiter.events).toEqual([]);
      },
      [LIBRARIES[0], NODE_REDIS[0]],
    ),
  );

  // Each is put before the script, in place of a service that treats undeclared keys so.
  const UNDECLARED = {
    "answers with an error": 'return { err = "ERR keys must be passed in KEYS" }',
    "stops the script": 'error("ERR bad lua script")',
    "keeps them on the wrong shard": "return run(command, KEYS[1] .. key, ...)",
  };

  it.each(Object.keys(UNDECLARED))(
    "counts exactly on a service that, given keys of other slots, %s",
    onEveryCluster(
      async ({ connect }, behaviour) => {
        const prelude = `local real = redis
        local function guarded(run) return function(command, key, ...)
          if key == nil then return run(command) end
          if key:match("{.-}") == KEYS[1]:match("{.-}") then return run(command, key, ...) end
          ${UNDECLARED[behaviour]}
        end end
        local redis = { call = guarded(real.call), pcall = guarded(real.pcall) }\n`;
        const client = connect();
        await client.ping();
        for (const node of client.nodes()) node.sendCommand = sendWithPrelude(node, prelude);
        const limiter = limiterOn(client, PATIENT);
        for (const used of [1, 2]) {
          for (const decision of await consumeAll(limiter))
            expect(decision).toMatchObject({ used, degraded: false });
        }
        const elsewhere = limiterOn(connect(), PATIENT);
        for (const key of CALLERS) expect(await elsewhere.peek(key)).toMatchObject({ used: 2 });
        expect(limiter.events).toEqual([]);
      },
      [LIBRARIES[0]],
    ),
  );

  it(
    "keeps a caller's rules in one slot, and charges all of them or none",
    onEveryCluster(async ({ cluster, connect }) => {
      const limiter = limiterOn(connect(), { ...PATIENT, rules: LAYERS });
      expect(countAllowed(await times(100, () => limiter.consume("}ada{")))).toBe(50);
      expect((await limiter.peek("}ada{")).rules.map(({ used }) => used)).toEqual([50, 50]);
      const [first, second] = await placements(cluster.masters);
      expect(first.slot).toBe(second.slot);
    }),
  );

  it.each(["sliding-counter", "fixed-window", "sliding-log", "token-bucket"])(
    "refunds a %s in another slot when a rule refuses",
    onEveryCluster(async ({ connect }, algorithm) => {
      const rules = [
        { name: "caller", limit: 5, window: "366d", algorithm },
        { name: "everyone", limit: 20, window: "1h" },
      ];
      const limiter = limiterOn(connect(), { ...PATIENT, rules });
      const decisions = await Promise.all(
        CALLERS.map((caller) => limiter.consume({ caller, everyone: "all" })),
      );
      await limiter.close();

      expect(countAllowed(decisions)).toBe(20);
      for (const [index, { allowed, rules: answers }] of decisions.entries()) {
        expect(answers[0].used).toBe(Number(allowed));
        expect(await limiter.peek({ caller: CALLERS[index] })).toMatchObject({ used: Number(allowed) });
      }
    }),
  );

  it(
    "keeps answering while the whole Cluster is frozen at start, and recovers",
    onEveryCluster(async ({ cluster, connect }) => {
      for (const master of cluster.masters) {
        master.freeze();
        onTestFinished(master.resume);
      }
      const limiter = limiterOn(connect(), {});
      for (const withinMs of [1050, 0]) {
        const answers = consumeAll(limiter);
        expect(await settlesWithin(withinMs, answers)).toBe(true);
        expect(countDegraded(await answers)).toBe(CALLERS.length);
      }
      for (const master of cluster.masters) master.resume();
      await untilAllShared(limiter);
      await until(() => limiter.stats().store.healthy);
      await limiter.close();
      for (const key of CALLERS) expect(await limiter.peek(key)).toMatchObject({ used: 2 });
    }),
  );

  it(
    "degrades only the keys of a frozen shard",
    onEveryCluster(async ({ cluster, connect }) => {
      const client = connect();
      const [sick, ...healthy] = await callersByMaster(cluster.masters, limiterOn(client));
      const limiter = limiterOn(client, { timeout: 500 });
      await untilAllShared(limiter);
      const [master] = cluster.masters;
      master.freeze();
      onTestFinished(master.resume);

      for (const used of [1, 2, 3]) {
        const [without, exact] = [consumeAll(limiter, sick), consumeAll(limiter, healthy.flat())];
        expect(await settlesWithin(used === 1 ? 550 : 0, without)).toBe(true);
        for (const decision of await without) expect(decision).toMatchObject({ used, degraded: true });
        for (const decision of await exact) expect(decision).toMatchObject({ used, degraded: false });
      }
      master.resume();
      await untilAllShared(limiter);
      const shard = `${master.host}:${master.port}`;
      expect(limiter.events).toMatchObject([
        { name: "storeDown", shard },
        { name: "storeUp", shard },
      ]);
      for (const key of sick) expect(await limiter.peek(key)).toMatchObject({ used: 3 });
    }),
  );

  it(
    "refunds the healthy shard when a closed rule's shard is down",
    onEveryCluster(async ({ cluster, connect }) => {
      const client = connect();
      const [[sick], [healthy]] = await callersByMaster(cluster.masters, limiterOn(client));
      const rules = [HOURLY, { ...HOURLY, name: "strict", onStoreError: "closed" }];
      const limiter = limiterOn(client, { rules, timeout: 500 });
      cluster.masters[0].freeze();
      onTestFinished(cluster.masters[0].resume);

      for (let request = 0; request < 3; request++) {
        expect(await limiter.consume({ api: healthy, strict: sick })).toMatchObject({
          reason: "unavailable",
        });
      }
      expect(await limiter.peek({ api: healthy })).toMatchObject({ used: 0, degraded: false });
    }),
  );

  it(
    "needs only the documented ACL, also while a slot moves",
    onEveryCluster(async ({ cluster, connect, library }) => {
      for (const { admin } of cluster.masters) {
        await admin.acl("SETUSER", "limiter", "reset", "on", ">password", ...leastAcl.cluster);
      }
      const limiter = limiterOn(
        connect({
          [isNodeRedis(library) ? "defaults" : "redisOptions"]: { username: "limiter", password: "password" },
        }),
      );
      await limiter.consume("ada");
      const [{ master, slot }] = await placements(cluster.masters);
      const other = cluster.masters.find((node) => node !== master);
      await moveSlot(cluster.masters, slot, master, other, () => limiter.consume("ada"));
      await moveSlot(cluster.masters, slot, other, master, () => limiter.consume("ada"));
      expect(await limiter.consume("ada")).toMatchObject({ used: 4, degraded: false });
      expect(countDegraded(await consumeAll(limiter))).toBe(0);
      expect(limiter.events).toEqual([]);
    }),
  );

  it(
    "charges once when a reply is lost",
    onEveryCluster(async ({ cluster, connect, library }) => {
      const relays = await Promise.all(cluster.masters.map(({ port }) => forTest(startRelay(port))));
      const natMap = Object.fromEntries(
        cluster.masters.map(({ host, port }, index) => [
          `${host}:${port}`,
          { host, port: relays[index].port },
        ]),
      );
      const limiter = limiterOn(connect({ [isNodeRedis(library) ? "nodeAddressMap" : "natMap"]: natMap }), {
        ...ALONE,
        timeout: "2s",
      });
      const [[caller]] = await callersByMaster(cluster.masters, limiter);

      // The second round is on a connection that the client made after the store had started.
      for (const used of [1, 2]) {
        const lost = relays[0].loseNextReply();
        await limiter.consume(caller);
        await lost;
        await untilShared(limiter, caller);
        expect(await usedIn(cluster, caller)).toBe(used);
      }
    }),
  );

  it(
    "has no outage while a slot is on the move, under a tier with its own window",
    onEveryCluster(async ({ cluster, connect }) => {
      const rules = [{ ...HOURLY, tiers: { pro: { limit: 500, window: "1d" } } }];
      const limiter = limiterOn(connect(), { ...PATIENT, rules });
      let used = 0;
      async function consume() {
        const expected = { used: ++used, degraded: false };
        expect(await limiter.consume("ada", { tier: "pro" })).toMatchObject(expected);
      }
      await consume();
      const [{ master, slot }] = await placements(cluster.masters);
      const other = cluster.masters.find((node) => node !== master);
      await moveSlot(cluster.masters, slot, master, other, async () => {
        for (let count = 0; count < 10; count++) await consume();
      });
      await consume();
      expect([used, limiter.events]).toEqual([12, []]);
    }),
  );

  it.each([{}, { keyPrefix: "app:", enableAutoPipelining: true }])(
    "holds the limit while slots move under load, with %j",
    onEveryCluster(async ({ cluster, connect }, options) => {
      const limiter = limiterOn(connect(options), { ...PATIENT, rules: LAYERS });
      const callers = CALLERS.slice(0, 6);
      const admitted = callers.map(() => 0);
      async function round() {
        for (const [index, { allowed }] of (await consumeAll(limiter, callers)).entries()) {
          admitted[index] += Number(allowed);
        }
      }
      await round();
      const homes = new Map((await placements(cluster.masters)).map(({ slot, master }) => [slot, master]));

      let moving = true;
      const load = (async () => {
        while (moving) await Promise.all([round(), sleep(10)]);
      })();
      for (const [slot, home] of homes) {
        const away = cluster.masters.find((master) => master !== home);
        await moveSlot(cluster.masters, slot, home, away);
        await moveSlot(cluster.masters, slot, away, home);
      }
      moving = false;
      await load;

      await untilAllShared(limiter);
      for (let more = 0; more < 60; more++) await round();
      expect(admitted).toEqual(callers.map(() => 50));
      expect(limiter.events).toEqual([]);
    }),
  );
});

const failingClosed = (rule) => ({ ...rule, onStoreError: "closed" });

/** As `redis-cli --cluster reshard` does it, but one key at a time, so that a caller's keys are apart for a while. */
async function moveSlot(masters, slot, from, to, afterEachKey = () => sleep(15)) {
  await to.admin.cluster("SETSLOT", slot, "IMPORTING", from.id);
  await from.admin.cluster("SETSLOT", slot, "MIGRATING", to.id);
  for (const key of await from.admin.cluster("GETKEYSINSLOT", slot, 100)) {
    await from.admin.migrate(to.host, to.port, key, 0, 5000);
    await afterEachKey();
  }
  for (const { admin } of new Set([to, from, ...masters]))
    await admin.cluster("SETSLOT", slot, "NODE", to.id);
}

it("goes on deciding exactly on healthy shards while a killed master is replaced", {
  timeout: 90_000,
}, async () => {
  const cluster = await forTest(startCluster({ replicas: 1, nodeTimeout: 2000 }));
  const rules = [failingClosed(HOURLY)];
  const clients = LIBRARIES.map((library) => cluster.connect({ library }));
  const [sick, ...others] = await callersByMaster(cluster.masters, limiterOn(clients[0]));
  const healthy = others.flat();
  const limiters = clients.map((client) => limiterOn(client, { rules, timeout: "1s" }));
  for (const limiter of limiters) await untilAllShared(limiter);
  for (const limiter of limiters) expect(countAllowed(await consumeAll(limiter))).toBe(CALLERS.length);
  const [master] = cluster.masters;
  const offsetOf = async ({ admin }) =>
    Number(/master_repl_offset:(\d+)/.exec(await admin.info("replication"))[1]);
  const written = await offsetOf(master);
  await until(async () => (await offsetOf(cluster.replicas[0])) >= written);
  await master.kill();

  let charged = limiters.length;
  for (const limiter of limiters) expect(countAllowed(await consumeAll(limiter, sick))).toBe(0);
  while (!limiters.every((limiter) => limiter.stats().store.healthy)) {
    for (const limiter of limiters) {
      charged++;
      for (const decision of await consumeAll(limiter, healthy)) {
        expect(decision).toMatchObject({ used: charged, degraded: false });
      }
    }
    await sleep(200);
  }

  for (const limiter of limiters) {
    for (const key of sick)
      expect(await limiter.peek(key)).toMatchObject({ used: limiters.length, degraded: false });
    expect(eventNames(limiter)).toEqual(["storeDown", "storeUp"]);
  }
});
