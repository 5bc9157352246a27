import { setTimeout as sleep } from "node:timers/promises";
import { hasSynced, startRedis, startRelay, until } from "@spillway/testkit";
import { describe, expect, it } from "vitest";
import { forTest, HOURLY, limiterOn, PATIENT, times, untilShared, usedIn } from "./support/limiters.js";

describe.each([5, 6])("on ioredis %i", (ioredis) => {
  it.each([
    {},
    { enableAutoPipelining: true },
    { enableOfflineQueue: false },
    { autoResendUnfulfilledCommands: false },
    { maxRetriesPerRequest: 0 },
    { keyPrefix: "app:" },
  ])("charges once when the reply is lost, with %j", async (options) => {
    const redis = await forTest(startRedis());
    const relay = await forTest(startRelay(redis.port));
    // Time enough to reconnect and send again, so that the deadline is not what prevents a second charge.
    const limiter = limiterOn(relay.connect({ ioredis, ...options }), { timeout: "2s" });
    await untilShared(limiter);

    const lost = relay.loseNextReply();
    await times(3, () => limiter.consume("ada"));
    await lost;
    await untilShared(limiter);
    expect(await limiter.peek("ada")).toMatchObject({ used: 3, degraded: false });
  });

  it("refunds once when the reply is lost", async () => {
    const redis = await forTest(startRedis());
    const relay = await forTest(startRelay(redis.port));
    const limiter = limiterOn(relay.connect({ ioredis }));
    const [first] = await times(3, () => limiter.consume("ada"));

    relay.loseNextReply();
    await limiter.settle(first, 0);
    await untilShared(limiter);
    expect(await usedIn(redis, "ada")).toBe(2);
  });

  it("charges nothing when the client's own commandTimeout gives up first", async () => {
    const redis = await forTest(startRedis());
    const limiter = limiterOn(redis.connect({ ioredis, commandTimeout: 200 }), { timeout: 500 });
    await untilShared(limiter);
    redis.freeze();
    expect(await limiter.consume("ada")).toMatchObject({ degraded: true });
    await sleep(10);
    redis.resume();
    await untilShared(limiter);
    expect(await usedIn(redis, "ada")).toBe(0);
  });

  it("decides and charges once after SCRIPT FLUSH", async () => {
    const redis = await forTest(startRedis());
    const limiter = limiterOn(redis.connect({ ioredis }));
    await limiter.consume("ada");
    await redis.connect().script("FLUSH");
    const decisions = await times(200, () => limiter.consume("ada"));
    expect(decisions.map(({ used }) => used)).toEqual(Array.from({ length: 200 }, (_, index) => index + 2));
    expect(await usedIn(redis, "ada")).toBe(201);
    expect(limiter.events).toEqual([]);
  });

  it("decides and charges once after a restart", async () => {
    const redis = await forTest(startRedis());
    const client = redis.connect({ ioredis });
    const limiter = limiterOn(client);
    await limiter.consume("ada");
    await client.save();
    await redis.restart();
    await client.ping();
    expect(await limiter.consume("ada")).toMatchObject({ used: 2, degraded: false });
    expect(await usedIn(redis, "ada")).toBe(2);
  });

  it("decides and charges once on a promoted replica", async () => {
    const master = await forTest(startRedis());
    const replica = await forTest(startRedis({ args: ["--replicaof", master.host, master.port] }));
    const relay = await forTest(startRelay(master.port));
    const [client, admin] = [relay.connect({ ioredis }), replica.connect()];
    const limiter = limiterOn(client);
    await until(() => hasSynced(admin));
    await limiter.consume("ada");
    await client.wait(1, 0);

    await admin.replicaof("NO", "ONE");
    relay.pointAt(replica.port);
    await master.kill();
    await client.ping();
    expect(await limiter.consume("ada")).toMatchObject({ used: 2, degraded: false });
    expect(await usedIn(replica, "ada")).toBe(2);
  });

  it("creates no key for a refund that comes after the key expired", async () => {
    const redis = await forTest(startRedis());
    const client = redis.connect({ ioredis });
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
    await until(async () => (await client.keys("*")).length === 0);

    await client.config("RESETSTAT");
    await Promise.all(limiters.map((limiter, index) => limiter.settle(decisions[index], 0)));
    expect(await client.info("commandstats")).not.toMatch(/cmdstat_(p?set|append)/);
    expect(await client.keys("*")).toEqual([]);
  });
});
