// What the limiter does differently when its counters are in Redis.
import { startRedis, until } from "@spillway/testkit";
import { createLimiter, redisStore } from "spillway";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { useStores } from "./support/stores.js";
import { burst, HOUR, passed, ruleOf, SECOND } from "./support/traffic.js";

const open = useStores();
afterEach(() => vi.useRealTimers());

const pool = { name: "pool", algorithm: "concurrency", limit: 2 };

it("keeps a live request's slot far beyond the ttl", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const { limiter, clock, store } = open("redis", pool);
  const [held] = await burst(limiter, 2);
  for (let second = 1; second <= 100; second++) {
    clock.at(second * SECOND);
    vi.advanceTimersByTime(SECOND);
    await store.flush();
    expect((await limiter.peek("ada")).used).toBe(2);
  }
  await limiter.release(held);
  expect(await passed(limiter, 2)).toBe(1);
});

it("frees the slots of a holder that stops renewing within the ttl, and no others", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const { limiter, clock, store } = open("redis", pool);
  const silent = createLimiter({ ...pool, store });
  const lapsed = await burst(silent, 2);
  clock.at(28 * SECOND);
  expect(await passed(limiter, 3)).toBe(0);
  clock.at(30 * SECOND);
  expect(await passed(limiter, 3)).toBe(2);
  await Promise.all(lapsed.map((decision) => silent.release(decision)));
  expect(await passed(limiter, 3)).toBe(0);
});

it("hands slots to waiters in order", async () => {
  const { limiter } = open("redis", pool);
  const order = [];
  const tasks = Array.from({ length: 200 }, async (_, index) => {
    const slot = await limiter.wait("ada");
    order.push(index);
    await limiter.release(slot);
    return index;
  });
  expect(await Promise.all(tasks)).toEqual(order);
  expect((await limiter.peek("ada")).used).toBe(0);
});

it("finds any entry of a long log", async () => {
  const { limiter, clock } = open("redis", ruleOf("sliding-log", 5000, "1h"));
  for (let ms = 0; ms < 5000; ms++) {
    clock.at(ms);
    await limiter.consume("ada");
  }
  for (const cost of [1, 32, 33, 2500, 5000]) {
    expect((await limiter.consume("ada", { cost })).retryAfterMs).toBe(HOUR - 5000 + cost);
  }
  clock.at(HOUR + 2999);
  expect(await limiter.consume("ada")).toMatchObject({ allowed: true, used: 2001 });
  expect((await limiter.consume("ada", { cost: 3000 })).retryAfterMs).toBe(1);
});

it.each(["redis", "hybrid"])("refuses consumeSync on a %s store, and charges nothing", async (type) => {
  const { limiter } = open(type, { limit: 1, window: "1m" });
  expect(() => limiter.consumeSync("ada")).toThrow(expect.objectContaining({ code: "ASYNC_STORE" }));
  expect(await passed(limiter, 2)).toBe(1);
});

it("renews many slots over several turns of the event loop, and misses none", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const { limiter, clock, store } = open("redis", { ...pool, limit: 2500, ttl: "4s" });
  await burst(limiter, 2500);
  const run = vi.spyOn(store, "run");
  clock.at(3 * SECOND);
  vi.advanceTimersByTime(SECOND);
  expect(run).toHaveBeenCalledTimes(1000);
  await until(() => run.mock.calls.length === 2500);
  await store.flush();
  clock.at(5 * SECOND);
  expect((await limiter.peek("ada")).used).toBe(2500);
});

it("has refunded its waiters by the time that it is closed, so the client can go", async () => {
  const rule = { name: "paced", algorithm: "token-bucket", limit: 1, window: "1m", maxDelay: "1h" };
  const { limiter, store } = open("redis", rule);
  await limiter.consume("ada");
  const waiting = Promise.allSettled([1, 2, 3].map(() => limiter.wait("ada")));
  await until(async () => (await limiter.peek("ada")).used === 4);
  const answered = [];
  const watcher = createLimiter({ ...rule, store }).on("storeCall", (call) => answered.push(call.operations));
  await limiter.close();
  expect(answered).toEqual([3]);
  await waiting;
  expect((await watcher.peek("ada")).used).toBe(1);
});

it("takes a timeout that is longer than a timer can hold", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const warned = vi.spyOn(process, "emitWarning");
  const store = redisStore({ client: redis.connect(), timeout: "30d" });
  expect(await createLimiter({ ...pool, store }).peek("ada")).toMatchObject({ degraded: false });
  expect(warned).not.toHaveBeenCalled();
});
