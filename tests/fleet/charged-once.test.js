import { setTimeout as sleep } from "node:timers/promises";
import { hasSynced, startRedis, startRelay, until } from "@spillway/testkit";
import { expect, it } from "vitest";
import { IOREDIS_AND_FORK, NODE_REDIS, onEveryLibrary } from "./support/libraries.js";
import {
  ALONE,
  forTest,
  HOURLY,
  limiterOn,
  PATIENT,
  times,
  untilShared,
  usedIn,
} from "./support/limiters.js";

/** The first ping may be lost with the old connection. */
const untilReconnected = (client) => until(() => client.ping());

async function chargesOnceWhenTheReplyIsLost(library, options) {
  const redis = await forTest(startRedis());
  const relay = await forTest(startRelay(redis.port));
  // Time enough to reconnect and send again, so that the deadline is not what prevents a second charge.
  const limiter = limiterOn(relay.connect({ library, ...options }), { ...ALONE, timeout: "2s" });
  await untilShared(limiter);

  const lost = relay.loseNextReply();
  await times(3, () => limiter.consume("ada"));
  await lost;
  await untilShared(limiter);
  expect(await limiter.peek("ada")).toMatchObject({ used: 3, degraded: false });
}

it(
  "charges nothing when the client's own commandTimeout gives up first",
  onEveryLibrary(async (library) => {
    const redis = await forTest(startRedis());
    const limiter = limiterOn(redis.connect({ library, commandTimeout: 200 }), { timeout: 500 });
    await untilShared(limiter);
    redis.freeze();
    expect(await limiter.consume("ada")).toMatchObject({ degraded: true });
    await sleep(10);
    redis.resume();
    await untilShared(limiter);
    expect(await usedIn(redis, "ada")).toBe(0);
  }, IOREDIS_AND_FORK),
);

it.concurrent.each([
  {},
  { enableAutoPipelining: true },
  { enableOfflineQueue: false },
  { autoResendUnfulfilledCommands: false },
  { maxRetriesPerRequest: 0 },
  { keyPrefix: "app:" },
])(
  "charges once when ioredis loses the reply, with %j",
  onEveryLibrary(chargesOnceWhenTheReplyIsLost, IOREDIS_AND_FORK),
);

it.concurrent.each([{}, { disableOfflineQueue: true }])(
  "charges once when node-redis loses the reply, with %j",
  onEveryLibrary(chargesOnceWhenTheReplyIsLost, NODE_REDIS),
);

it.concurrent(
  "refunds once when the reply is lost",
  onEveryLibrary(async (library) => {
    const redis = await forTest(startRedis());
    const relay = await forTest(startRelay(redis.port));
    const limiter = limiterOn(relay.connect({ library }));
    const [first] = await times(3, () => limiter.consume("ada"));

    relay.loseNextReply();
    await limiter.settle(first, 0);
    await untilShared(limiter);
    expect(await usedIn(redis, "ada")).toBe(2);
  }),
);

it.concurrent(
  "decides and charges once after SCRIPT FLUSH",
  onEveryLibrary(async (library) => {
    const redis = await forTest(startRedis());
    const limiter = limiterOn(redis.connect({ library }));
    await limiter.consume("ada");
    await redis.connect().script("FLUSH");
    const decisions = await times(200, () => limiter.consume("ada"));
    expect(decisions.map(({ used }) => used)).toEqual(Array.from({ length: 200 }, (_, index) => index + 2));
    expect(await usedIn(redis, "ada")).toBe(201);
    expect(limiter.events).toEqual([]);
  }),
);

it.concurrent("lets no call overtake the batches that have to be sent again", async () => {
  const redis = await forTest(startRedis());
  const client = redis.connect();
  const limiter = limiterOn(client);
  await untilShared(limiter);
  await redis.connect().script("FLUSH");

  // A call is made after the first batch has been sent again, and before the second's refusal is read.
  const send = client.sendCommand.bind(client);
  let sends = 0;
  let newcomer;
  client.sendCommand = (command) => {
    const reply = send(command);
    if (++sends === 3) newcomer = Promise.resolve().then(() => limiter.consume("ada"));
    return sends === 1 ? reply : reply.finally(() => sleep(20));
  };
  await times(64, () => limiter.consume("ada"));
  expect(await newcomer).toMatchObject({ used: 65 });
});

it.concurrent(
  "decides and charges once after a restart",
  onEveryLibrary(async (library) => {
    const redis = await forTest(startRedis());
    const client = redis.connect({ library });
    const limiter = limiterOn(client);
    await limiter.consume("ada");
    await redis.connect().save();
    await redis.restart();
    await untilReconnected(client);
    expect(await limiter.consume("ada")).toMatchObject({ used: 2, degraded: false });
    expect(await usedIn(redis, "ada")).toBe(2);
  }),
);

it.concurrent(
  "decides and charges once on a promoted replica",
  onEveryLibrary(async (library) => {
    const master = await forTest(startRedis());
    const replica = await forTest(startRedis({ args: ["--replicaof", master.host, master.port] }));
    const relay = await forTest(startRelay(master.port));
    const [client, admin] = [relay.connect({ library }), replica.connect()];
    const limiter = limiterOn(client);
    await until(() => hasSynced(admin));
    await limiter.consume("ada");
    await client.wait(1, 0);

    await admin.replicaof("NO", "ONE");
    relay.pointAt(replica.port);
    await master.kill();
    await untilReconnected(client);
    expect(await limiter.consume("ada")).toMatchObject({ used: 2, degraded: false });
    expect(await usedIn(replica, "ada")).toBe(2);
  }),
);

it.concurrent(
  "creates no key for a refund that comes after the key expired",
  onEveryLibrary(async (library) => {
    const redis = await forTest(startRedis());
    const [client, admin] = [redis.connect({ library }), redis.connect()];
    const algorithms = [
      "fixed-window",
      "sliding-log",
      "sliding-counter",
      "token-bucket",
      "gcra",
      "leaky-bucket",
    ];
    const limiters = algorithms.map((algorithm) =>
      limiterOn(client, { ...PATIENT, rules: [{ ...HOURLY, algorithm, limit: 1, window: "50ms" }] }),
    );
    const decisions = await Promise.all(limiters.map((limiter) => limiter.consume("ada")));
    await sleep(101);
    await until(async () => (await admin.keys("*")).length === 0);

    await admin.config("RESETSTAT");
    await Promise.all(limiters.map((limiter, index) => limiter.settle(decisions[index], 0)));
    expect(await admin.info("commandstats")).not.toMatch(/cmdstat_(p?set|append)/);
    expect(await admin.keys("*")).toEqual([]);
  }),
);
