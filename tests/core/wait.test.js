import { getEventListeners } from "node:events";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { createClock } from "@spillway/testkit";
import { createLimiter, memoryStore, WaitError } from "spillway";
import { describe, expect, it, onTestFinished } from "vitest";
import { RATE_ALGORITHMS, ruleOf } from "./support/traffic.js";

const range = (count) => Array.from({ length: count }, (_, index) => index);

/** A limiter whose clock stands still. `asked` counts its questions, and `hold` keeps back the next answer. */
function open(options) {
  const clock = createClock();
  const store = memoryStore({ now: clock.now });
  const run = store.run.bind(store);
  const spy = { asked: 0, hold: undefined };
  // Without its shortcut, every question goes through `run`, as it does on Redis.
  store.consume = undefined;
  store.run = (...args) => {
    const { hold } = spy;
    spy.asked++;
    spy.hold = undefined;
    const results = run(...args);
    return hold ? hold.then(() => results) : results;
  };
  const limiter = createLimiter({ ...options, store });
  onTestFinished(() => limiter.close());
  return { limiter, clock, spy };
}

/** What a promise has come to without the help of any timer. */
const stateOf = (promise) =>
  Promise.race([promise.then(({ allowed }) => allowed && "allowed"), nextTurn("waiting")]);

const hourly = { limit: 1, window: "1h" };
const oneSlot = { algorithm: "concurrency", limit: 1 };

describe("wait", () => {
  it.each(RATE_ALGORITHMS)("lets callers go in order, and no faster than %s allows", async (algorithm) => {
    const limiter = createLimiter(ruleOf(algorithm, 5, "40ms"));
    const order = [];
    const start = Date.now();
    await Promise.all(range(30).map((index) => limiter.wait("api").then(() => order.push(index))));
    expect(order).toEqual(range(30));
    expect(Date.now() - start).toBeGreaterThanOrEqual(4 * 40);
    expect(Object.values(limiter.stats().rules)).toMatchObject([{ allowed: 30, refused: 0 }]);
  });

  it("keeps a cheap call behind a costly one, but not one for another key", async () => {
    const { limiter } = open({ limit: 5, window: "1h" });
    await limiter.consume("api", { cost: 3 });
    const calls = [limiter.wait("api", { cost: 5 }), limiter.wait("api"), limiter.wait("other")];
    expect(await Promise.all(calls.map(stateOf))).toEqual(["waiting", "waiting", "allowed"]);
  });

  it("keeps a newcomer behind one who is waiting out a delay", async () => {
    const { limiter, clock } = open(ruleOf("leaky-bucket", 2, "1h"));
    await limiter.wait("api");
    expect(await stateOf(limiter.wait("api"))).toBe("waiting");
    clock.advance(3_600_000);
    expect(await stateOf(limiter.wait("api"))).toBe("waiting");
  });

  it("asks the store once for a whole line, and then sleeps", async () => {
    const { limiter, spy } = open(hourly);
    await limiter.consume("api");
    await Promise.all(range(500).map(() => stateOf(limiter.wait("api"))));
    await sleep(200);
    expect(spy.asked).toBe(2);
  });

  it("earns no ban and fires no event", async () => {
    const limiter = createLimiter({ limit: 1, window: "20ms", ban: { after: 1, within: "1h", for: "1h" } });
    const events = [];
    limiter.on("limited", (event) => events.push(event));
    await Promise.all(range(4).map(() => limiter.wait("api", { timeout: "20s" })));
    expect(events).toEqual([]);
  });

  it("is not held up by a shadow rule", async () => {
    const { limiter } = open({ ...hourly, shadow: true });
    expect(await stateOf(limiter.wait("api", { cost: 9 }))).toBe("allowed");
  });

  it("reads its arguments once", async () => {
    const { limiter } = open({ limit: 9, window: "1h" });
    const options = {};
    await Promise.all([1, 2, 3].map((cost) => limiter.wait("api", Object.assign(options, { cost }))));
    expect((await limiter.peek("api")).used).toBe(6);
  });
});

describe("a sleeping waiter goes at once", () => {
  it.each([
    ["release", oneSlot, (limiter, held) => limiter.release(held)],
    ["refund", hourly, (limiter, held) => limiter.settle(held, 0)],
    ["reset", hourly, (limiter) => limiter.reset("api")],
  ])("after a %s", async (_name, rule, giveBack) => {
    const { limiter } = open(rule);
    const held = await limiter.wait("api");
    const next = limiter.wait("api");
    expect(await stateOf(next)).toBe("waiting");
    await giveBack(limiter, held);
    expect(await stateOf(next)).toBe("allowed");
  });

  it("when a slot that it shares with another line is freed", async () => {
    const { limiter } = open({
      rules: [
        { name: "pool", ...oneSlot },
        { name: "host", ...hourly },
      ],
    });
    const held = await limiter.wait({ pool: "all", host: "a" });
    const next = limiter.wait({ pool: "all", host: "b" });
    await nextTurn();
    await limiter.release(held);
    expect(await stateOf(next)).toBe("allowed");
  });

  it("when the slot was freed while the refusal was on its way", async () => {
    const { limiter, spy } = open(oneSlot);
    const held = await limiter.wait("api");
    await nextTurn();
    spy.hold = nextTurn();
    const next = limiter.wait("api");
    await limiter.release(held);
    await nextTurn();
    expect(await stateOf(next)).toBe("allowed");
  });
});

describe("wait gives up", () => {
  it("with the signal's reason, and the next in line moves up", async () => {
    const { limiter } = open({ limit: 2, window: "1h" });
    await limiter.consume("api");
    const controller = new AbortController();
    const { signal } = controller;
    const leaving = Promise.allSettled(range(30).map(() => limiter.wait("api", { cost: 2, signal })));
    const staying = limiter.wait("api");
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    controller.abort("bored");
    expect(await leaving).toEqual(Array(30).fill({ status: "rejected", reason: "bored" }));
    expect(await stateOf(staying)).toBe("allowed");
    await expect(limiter.wait("other", { signal })).rejects.toBe("bored");
    expect((await limiter.peek("other")).used).toBe(0);
  });

  it("and returns what it was charged meanwhile", async () => {
    const { limiter, spy } = open({ rules: [oneSlot, hourly] });
    const controller = new AbortController();
    spy.hold = nextTurn();
    const call = limiter.wait("api", { signal: controller.signal });
    controller.abort("bored");
    await expect(call).rejects.toBe("bored");
    await nextTurn();
    expect((await limiter.peek("api")).rules).toMatchObject([{ used: 0 }, { used: 0 }]);
  });

  it("and hands a slot that it took meanwhile to the next in line", async () => {
    const { limiter, spy } = open(oneSlot);
    const controller = new AbortController();
    const answer = nextTurn();
    spy.hold = answer;
    const leaving = limiter.wait("api", { signal: controller.signal });
    const next = limiter.wait("api");
    controller.abort("bored");
    await expect(leaving).rejects.toBe("bored");
    await answer;
    expect(await stateOf(next)).toBe("allowed");
  });

  it("at its timeout, anywhere in the line", async () => {
    const { limiter } = open(hourly);
    await limiter.consume("api");
    const patient = limiter.wait("api", { timeout: "300d" });
    expect(await stateOf(patient)).toBe("waiting");
    const error = await limiter.wait("api", { timeout: "20ms" }).catch((error) => error);
    expect(error).toBeInstanceOf(WaitError);
    expect(error.code).toBe("WAIT_TIMEOUT");
    expect(await stateOf(patient)).toBe("waiting");
  });

  it("on a cost that never fits, also in this instance's share", async () => {
    const limiter = createLimiter({ limit: 10, window: "1h", store: memoryStore({ instances: 5 }) });
    for (const cost of [11, 3]) {
      await expect(limiter.wait("api", { cost })).rejects.toMatchObject({ code: "WAIT_TOO_COSTLY" });
    }
  });

  it("past 100,000 waiters, and on close", async () => {
    const { limiter } = open(hourly);
    await limiter.consume("api");
    const codes = range(100_000).map(() => limiter.wait("api").catch(({ code }) => code));
    await expect(limiter.wait("api")).rejects.toMatchObject({ code: "WAIT_QUEUE_FULL" });
    await limiter.close();
    expect(new Set(await Promise.all(codes))).toEqual(new Set(["WAIT_CLOSED"]));
  });
});
