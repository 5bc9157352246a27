import { execFile } from "node:child_process";
import { promisify } from "node:util";
import fc from "fast-check";
import { createLimiter } from "spillway";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { search } from "./support/arbitraries.js";
import { bytesInUse, MEGABYTE } from "./support/memory-use.js";
import { openInMemory } from "./support/stores.js";
import { burst, DAY, HOUR, MINUTE, passed, RATE_ALGORITHMS, ruleOf, SECOND } from "./support/traffic.js";

beforeEach(() => vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => vi.useRealTimers());

function open(options, storeOptions) {
  const opened = openInMemory(options, storeOptions);
  return { ...opened, keys: () => opened.store.stats().keys };
}

function flood(limiter, count, prefix = "caller") {
  for (let index = 0; index < count; index++) limiter.consumeSync(`${prefix}-${index}`);
}

describe("instances", () => {
  it.each([...RATE_ALGORITHMS, "concurrency"])("divide the limit of %s", async (algorithm) => {
    const shares = [100, 104, 3, 0].map((limit) => {
      return passed(open(ruleOf(algorithm, limit), { instances: 5 }).limiter, 30);
    });
    expect(await Promise.all(shares)).toEqual([20, 20, 1, 0]);
  });

  it("divide a bucket's rate, and only once for a refund", async () => {
    const { limiter } = open({ ...ruleOf("token-bucket", 100, "1s"), burst: 50 }, { instances: 5 });
    const decisions = await burst(limiter, 11);
    expect(decisions[10]).toMatchObject({ limit: 10, retryAfterMs: 50 });
    await limiter.settle(decisions[9], 0);
    expect(await passed(limiter, 5)).toBe(1);
  });
});

describe("the table", () => {
  it.each([
    ["fixed-window", { anchor: "first-request" }],
    ["sliding-log", {}],
  ])("holds what a Map would through growth, resets and expiry, with %s", async (algorithm, more) => {
    const step = fc.tuple(fc.nat(9), fc.nat(400), fc.nat(150), fc.nat(400));
    const property = fc.asyncProperty(fc.array(step, { minLength: 20 }), async (steps) => {
      const { limiter, clock, keys } = open({ ...ruleOf(algorithm, 1, "1s"), ...more }, { maxKeys: 1000 });
      const endsAt = new Map();
      for (const [kind, first, count, pauseMs] of steps) {
        clock.advance(pauseMs);
        for (const [key, end] of endsAt) if (end <= clock.now()) endsAt.delete(key);
        const wrong = [];
        for (let id = first; id < first + count; id++) {
          const key = id % 3 ? `key ${id}` : `鍵${id}`;
          if (kind < 2) {
            await limiter.reset(key);
            endsAt.delete(key);
          } else {
            const { retryAfterMs } = limiter.consumeSync(key);
            const expected = (endsAt.get(key) ?? clock.now()) - clock.now();
            if (!Object.is(retryAfterMs, expected)) wrong.push({ key, retryAfterMs, expected });
            if (!endsAt.has(key)) endsAt.set(key, clock.now() + SECOND);
          }
        }
        expect(wrong).toEqual([]);
        if (kind % 2 === 0) {
          vi.advanceTimersByTime(100);
          expect(keys()).toBe(endsAt.size);
        }
      }
      vi.clearAllTimers();
    });
    await fc.assert(property, search(60));
  });

  it("keeps several rules' counts right while it grows under them", () => {
    const rules = RATE_ALGORITHMS.map((algorithm) => ({ name: algorithm, ...ruleOf(algorithm, 9) }));
    const { limiter, keys } = open({ rules }, { maxKeys: 8000 });
    flood(limiter, 1000);
    for (let index = 0; index < 1000; index++) {
      expect(limiter.consumeSync(`caller-${index}`).rules.map(({ used }) => used)).toEqual(
        rules.map(() => 2),
      );
    }
    expect(keys()).toBe(1000 * rules.length);
  });

  it("keeps each caller's log apart as logs grow, shrink and move", async () => {
    const { limiter, clock } = open(ruleOf("sliding-log", 90, "1s"));
    const times = Array.from({ length: 13_000 }, () => []);
    const wrong = [];
    function send(id) {
      times[id] = times[id].filter((time) => time > clock.now() - SECOND);
      if (times[id].length < 90) times[id].push(clock.now());
      const { used, rules } = limiter.consumeSync(id);
      const nextMs = times[id].length < 90 ? 0 : times[id][0] + SECOND - clock.now();
      if (used !== times[id].length || rules[0].nextMs !== nextMs) wrong.push([id, clock.now()]);
    }
    for (let step = 0; step < 400; step++) {
      clock.advance(step < 250 ? 7 : 31);
      for (let id = 0; id < 200; id++) if (step % (1 + (id % 23)) === 0) send(id);
      // A crowd splits the table, and later expires.
      if (step === 100 || step === 101) for (let id = 200; id < times.length; id++) send(id);
      if (step % 10 === 0) vi.advanceTimersByTime(100);
      await limiter.reset((step * 7) % 200);
      times[(step * 7) % 200] = [];
    }
    expect(wrong).toEqual([]);
  });

  it.each([
    ["units", 2 ** 31 - 1, SECOND],
    ["times", 1, 20 * DAY],
  ])("keeps a log whose %s outgrow 32 bits, and fall back", (_what, cost, pauseMs) => {
    const { limiter, clock } = open({ limit: 4 * cost, window: 5 * pauseMs });
    const seen = [0, 1, 1, 1, 1, 1, 4, 1].map((pauses) => {
      clock.advance(pauses * pauseMs);
      const { used, retryAfterMs } = limiter.consumeSync("ada", { cost });
      return `${used / cost} ${retryAfterMs / pauseMs}`;
    });
    expect(seen).toEqual(["1 0", "2 0", "3 0", "4 0", "4 1", "4 0", "2 0", "2 0"]);
  });

  it("tells apart keys whose bytes are alike", () => {
    const { limiter } = open(ruleOf("fixed-window", 1));
    const keys = ["\u0100", "\0\x01", "\0", "\0\0", "\ud800", "\ud801", "\ufffd", "ab", "\u6261"];
    keys.push(...[255, 256, 257, 510, 512].map((length) => "\0".repeat(length)));
    const far = "-".repeat(254);
    keys.push(`a${far}b`, `b${far}a`, "\u0161\u0261", "\u0261\u0161", "");
    keys.push("\u8000\u8000", "\0\u8000", "\u8000\0", `${far}\u0161`, `${far}a${"\0".repeat(254)}\x01`);
    expect(keys.filter((key) => !limiter.consumeSync(key).allowed)).toEqual([]);
  });
});

describe("memory", () => {
  it("stays under 64 bytes a key, and is given back as keys expire", async () => {
    const { limiter, clock, keys } = open({ limit: 5, window: "1m" });
    const before = await bytesInUse();
    flood(limiter, 400_000);
    expect(keys()).toBe(400_000);
    expect((await bytesInUse()) - before).toBeLessThan(64 * 400_000);
    clock.advance(2 * MINUTE);
    vi.advanceTimersByTime(10 * SECOND);
    expect((await bytesInUse()) - before).toBeLessThan(MEGABYTE);
    expect([keys(), vi.getTimerCount()]).toEqual([0, 0]);
  });

  it("does not depend on the length of keys", async () => {
    const { limiter, keys } = open(ruleOf("sliding-log", 5));
    const before = await bytesInUse();
    flood(limiter, 200, "x".repeat(100_000));
    expect((await bytesInUse()) - before).toBeLessThan(MEGABYTE);
    expect(keys()).toBe(200);
  });

  it("is given back when a store in use is dropped", async () => {
    const before = await bytesInUse();
    flood(open({ limit: 5, window: "1d" }).limiter, 100_000);
    expect((await bytesInUse()) - before).toBeLessThan(MEGABYTE);
  });

  it("stays within what maxKeys allows under a flood of short logs and strikes", async () => {
    const ban = { after: 10, within: "15m", for: "1h" };
    const { limiter, clock } = open({ ...ruleOf("sliding-log", 2, "15m"), ban }, { maxKeys: 160_000 });
    const before = await bytesInUse();
    for (let name = 0; name < 200_000; name++) {
      for (let attempt = 0; attempt < 3; attempt++) {
        clock.advance(attempt);
        limiter.consumeSync(`name-${name}`);
      }
    }
    expect((await bytesInUse()) - before).toBeLessThan(175 * 160_000);
    expect(limiter.consumeSync("name-199999").allowed).toBe(false);
  });

  it("for logs runs out before maxKeys without letting anyone past the limit", () => {
    const { limiter, clock } = open({ limit: 32, window: "1h" }, { maxKeys: 40_000 });
    for (let round = 0; round < 32; round++) {
      clock.advance(1);
      flood(limiter, 35_000);
    }
    flood(limiter, 35_000);
    expect(limiter.stats().rules["32-per-1h"]).toMatchObject({ allowed: 32 * 35_000, refused: 35_000 });
  });

  it("for logs is bounded, at the cost of the least used", async () => {
    const { limiter, clock, keys } = open(ruleOf("sliding-log", 100_000, "1d"), { maxKeys: 1000 });
    limiter.consumeSync("heavy", { cost: 100_000 });
    const before = await bytesInUse();
    for (let round = 0; round < 8000; round++) {
      clock.advance(1);
      flood(limiter, 300);
    }
    // A million entries of 16 bytes, in arrays with room to grow.
    expect((await bytesInUse()) - before).toBeLessThan(26 * MEGABYTE);
    expect(keys()).toBeGreaterThan(100);
    expect(limiter.consumeSync("heavy").allowed).toBe(false);
  });
});

describe("at maxKeys", () => {
  it.each([...RATE_ALGORITHMS, "concurrency"])(
    "%s keeps exhausted and blocked callers",
    async (algorithm) => {
      const { limiter, keys } = open(ruleOf(algorithm, 5), { maxKeys: 5000 });
      await burst(limiter, 5, "exhausted");
      await limiter.block("blocked", "1h");
      flood(limiter, 100_000);
      expect(keys()).toBe(5000);
      expect(limiter.consumeSync("exhausted").reason).toBe("limited");
      expect(limiter.consumeSync("blocked").reason).toBe("blocked");
    },
  );

  it("keeps a refused caller when everybody is exhausted", async () => {
    const { limiter } = open({ limit: 1, window: "1m" }, { maxKeys: 5000 });
    await burst(limiter, 2);
    flood(limiter, 50_000);
    expect(limiter.consumeSync("ada").allowed).toBe(false);
  });

  it("keeps a caller who has used a twentieth, before those who have used a hundredth", () => {
    const { limiter } = open({ limit: 100, window: "1h" }, { maxKeys: 1000 });
    limiter.consumeSync("regular", { cost: 5 });
    flood(limiter, 20_000);
    expect(limiter.consumeSync("regular").used).toBe(6);
  });

  it("forgets expired keys before live ones", () => {
    const { limiter, clock } = open({ limit: 5, window: "1m" }, { maxKeys: 5000 });
    for (let round = 0; round < 5; round++) flood(limiter, 5000, "old");
    clock.advance(HOUR);
    for (let round = 0; round < 2; round++) flood(limiter, 50, "new");
    for (let index = 0; index < 50; index++) expect(limiter.consumeSync(`new-${index}`).used).toBe(3);
  });

  it.each([100, 3000])("forgets only the flooded rule's callers, beside %i of another rule", (callers) => {
    const { limiter: api, store, keys } = open({ name: "api", limit: 1000, window: "1h" }, { maxKeys: 5000 });
    const login = createLimiter({ name: "login", ...ruleOf("sliding-log", 5, "15m"), store });
    const spend = (from, to, cost) =>
      Array.from({ length: to - from }, (_, index) => api.consumeSync(from + index, { cost }).used);
    spend(0, callers, 190);
    flood(login, 50_000);
    // The flood also makes way for those who come after it.
    spend(callers, callers + 500, 190);
    flood(login, 50_000, "more");
    expect(keys()).toBe(5000);
    expect(new Set(spend(0, callers + 500, 0))).toEqual(new Set([190]));
  });

  it("does not make a rule that overflowed earlier pay for a later flood", () => {
    const { limiter: api, store } = open({ name: "api", limit: 1000, window: "1h" }, { maxKeys: 4000 });
    flood(api, 12_000);
    flood(createLimiter({ name: "login", limit: 5, window: "15m", store }), 12_000);
    const kept = Array.from(
      { length: 12_000 },
      (_, index) => api.consumeSync(`caller-${index}`, { cost: 0 }).used,
    );
    expect(kept.filter(Boolean).length).toBeGreaterThanOrEqual(3400);
  });

  it("of 1 still counts the latest caller", async () => {
    const { limiter, keys } = open({ limit: 2, window: "1m" }, { maxKeys: 1 });
    flood(limiter, 100);
    expect([await passed(limiter, 5), keys()]).toEqual([2, 1]);
  });
});

describe("concurrency slots", () => {
  it("are kept however long a request runs", async () => {
    const { limiter, clock } = open({ algorithm: "concurrency", limit: 1 });
    const held = await limiter.consume("ada");
    clock.advance(DAY);
    expect(await passed(limiter, 1)).toBe(0);
    await vi.advanceTimersByTimeAsync(MINUTE);
    await limiter.release(held);
    expect(await passed(limiter, 2)).toBe(1);
  });

  it.each(["30s", "366d"])("are counted right again soon after a reset, with a ttl of %s", async (ttl) => {
    const { limiter, clock } = open({ algorithm: "concurrency", limit: 3, ttl });
    const old = await burst(limiter, 2);
    await limiter.reset("ada");
    await burst(limiter, 3);
    await Promise.all(old.map((decision) => limiter.release(decision)));
    clock.advance(MINUTE);
    await vi.advanceTimersByTimeAsync(MINUTE);
    expect((await limiter.peek("ada")).used).toBe(3);
  });
});

it("keeps no process alive", async () => {
  const program = `
    import { createLimiter } from "spillway";
    const limiter = createLimiter({ rules: [{ limit: 1, window: "1d" }, { algorithm: "concurrency", limit: 1 }] });
    console.log((await limiter.wait("ada", { timeout: "1h" })).allowed);`;
  const options = { cwd: import.meta.dirname, timeout: 20_000, env: {} };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--input-type=module", "-e", program],
    options,
  );
  expect(stdout).toBe("true\n");
});
