import { createLimiter } from "spillway";
import { describe, expect, it } from "vitest";
import { STORES, useStores } from "../support/stores.js";
import { burst, DAY, MINUTE, passed, RATE_ALGORITHMS, ruleOf } from "../support/traffic.js";

const open = useStores();
const remaining = (decision) => decision.rules.map((rule) => rule.remaining);

describe.each(STORES)("%s store", (type) => {
  describe("several rules", () => {
    const second = { name: "second", limit: 10, window: "1s" };
    const minute = { name: "minute", limit: 100, window: "1m" };

    it.each([...RATE_ALGORITHMS, "concurrency"])("charge all or none, with %s", async (algorithm) => {
      const wide = { name: "wide", ...ruleOf(algorithm, 100) };
      const { limiter } = open(type, { rules: [wide, second, minute] });
      expect(await passed(limiter, 100)).toBe(10);
      expect(remaining(await limiter.peek("ada"))).toEqual([90, 0, 90]);
    });

    it("name the least remaining when allowed, and the longest wait when refused", async () => {
      const { limiter, clock } = open(type, { rules: [second, { ...minute, limit: 20 }] });
      expect(await limiter.consume("ada", { cost: 10 })).toMatchObject({ rule: "second", limit: 10 });
      clock.at(2000);
      await limiter.consume("ada", { cost: 10 });
      expect(await limiter.consume("ada")).toMatchObject({
        rule: "minute",
        retryAfterMs: 58_000,
        rules: [
          { name: "second", windowMs: 1000, allowed: false, retryAfterMs: 1000 },
          { name: "minute", windowMs: MINUTE, allowed: false, retryAfterMs: 58_000 },
        ],
      });
    });

    it("take a key, a cost and a limit each, and leave out those with no key", async () => {
      const { limiter } = open(type, { rules: [second, minute] });
      const call = { cost: { minute: 7 }, limit: { second: 50 } };
      expect(remaining(await limiter.consume({ second: "ada", minute: 42 }, call))).toEqual([49, 93]);
      expect(remaining(await limiter.consume({ minute: "42" }))).toEqual([92]);
      expect(remaining(await limiter.peek("ada"))).toEqual([9, 100]);
    });

    it("skip a limit of Infinity", async () => {
      const { limiter } = open(type, { rules: [{ ...second, limit: Infinity }, minute] });
      expect((await limiter.consume("ada")).rules).toMatchObject([{ name: "minute" }]);
      expect(await limiter.consume({ second: "ada" })).toMatchObject({ allowed: true, remaining: Infinity });
    });
  });

  describe("limiters on one store", () => {
    it("count apart, each on its own window", async () => {
      const { limiter, store } = open(type, { limit: 500, window: "1d" });
      const other = createLimiter({ limit: 10, window: "1m", store });
      expect(await limiter.consume("ada")).toMatchObject({ remaining: 499, resetMs: DAY });
      expect(await other.consume("ada")).toMatchObject({ remaining: 9, resetMs: MINUTE });
    });

    it.each(RATE_ALGORITHMS)("keep what a named %s used when its limit changes", async (algorithm) => {
      const { limiter, store } = open(type, { name: "api", ...ruleOf(algorithm, 10) });
      const deploy = (limit) => createLimiter({ name: "api", ...ruleOf(algorithm, limit), store });
      await burst(limiter, 8);
      expect(await deploy(5).consume("ada")).toMatchObject({ allowed: false, used: 8, remaining: 0 });
      expect(await passed(deploy(20), 20)).toBe(12);
    });

    it("never mix one name's algorithms or windows", async () => {
      const { store } = open(type, { limit: 1, window: "1h" });
      const limiters = RATE_ALGORITHMS.flatMap((algorithm) =>
        ["1m", "2m"].map((window) => createLimiter({ name: "api", ...ruleOf(algorithm, 3, window), store })),
      );
      for (const left of [2, 1, 0]) {
        for (const limiter of limiters) expect((await limiter.consume("ada")).remaining).toBe(left);
      }
    });
  });

  describe("tiers", () => {
    const tiers = { pro: { limit: 5 }, daily: { limit: 3, window: "1d" }, staff: { limit: Infinity } };

    it.each(RATE_ALGORITHMS)("of %s share what was used in one window", async (algorithm) => {
      const { limiter } = open(type, { ...ruleOf(algorithm, 2), tiers });
      expect(await passed(limiter, 9)).toBe(2);
      expect(await passed(limiter, 9, "ada", { tier: "pro" })).toBe(3);
      expect(await passed(limiter, 9, "ada", { tier: "daily" })).toBe(3);
      expect(await passed(limiter, 9, "ada", { tier: "staff" })).toBe(9);
    });

    it.each(["gold", "constructor", "__proto__", null, undefined])("do not include %s", async (tier) => {
      const { limiter } = open(type, { limit: 2, window: "1m", tiers });
      expect(await passed(limiter, 9, "ada", { tier })).toBe(2);
    });

    it("take `limit` as their burst unless they set one", async () => {
      const bursts = { pro: { limit: 5 }, spiky: { burst: 7 }, slow: { window: "1h" } };
      const { limiter } = open(type, { ...ruleOf("token-bucket", 2), burst: 3, tiers: bursts });
      const counts = Object.keys(bursts).map((tier) => passed(limiter, 9, tier, { tier }));
      expect(await Promise.all(counts)).toEqual([5, 7, 3]);
    });

    it("refill a bucket at the rate of its last charge", async () => {
      const { limiter, clock } = open(type, { ...ruleOf("token-bucket", 2), tiers: { pro: { limit: 60 } } });
      await burst(limiter, 2);
      await limiter.consume("ada", { tier: "pro" });
      clock.at(2000);
      expect(await limiter.peek("ada", { tier: "pro" })).toMatchObject({ used: 1, resetMs: 1000 });
    });
  });

  describe("a shadow rule", () => {
    const real = { name: "real", limit: 5, window: "1m" };

    it.each(RATE_ALGORITHMS)("of %s refuses nothing and delays nothing", async (algorithm) => {
      const { limiter } = open(type, {
        rules: [{ name: "trial", ...ruleOf(algorithm, 2), shadow: true }, real],
      });
      const decisions = await burst(limiter, 5);
      expect(decisions).toMatchObject(
        [4, 3, 2, 1, 0].map((left) => ({ allowed: true, rule: "real", remaining: left, delayMs: 0 })),
      );
      expect(decisions.map(({ rules }) => rules[0].allowed)).toEqual([true, true, false, false, false]);
    });

    it("is not charged for what another rule refuses", async () => {
      const { limiter } = open(type, { rules: [{ ...real, name: "trial", limit: 9, shadow: true }, real] });
      await burst(limiter, 8);
      expect(remaining(await limiter.peek("ada"))).toEqual([4, 0]);
    });

    it("bans nobody", async () => {
      const ban = { after: 1, within: "1m", for: "1h" };
      const { limiter } = open(type, { limit: 1, window: "1m", shadow: true, ban });
      expect(await passed(limiter, 4)).toBe(4);
      expect(limiter.stats().rules["1-per-1m"]).toMatchObject({ allowed: 1, blocked: 3, bans: 1 });
    });
  });

  it("counts every distinct key apart", async () => {
    const { limiter } = open(type, { limit: 1, window: "1m" });
    const long = "x".repeat(100_000);
    const keys = [
      "",
      " ",
      "a",
      "A",
      "a\0",
      "{a}",
      "a:b",
      "é",
      "e\u0301",
      "š",
      "鍵",
      "🔑",
      `${long}1`,
      `${long}2`,
    ];
    for (const expected of [1, 0]) {
      expect(await Promise.all(keys.map((key) => passed(limiter, 1, key)))).toEqual(keys.map(() => expected));
    }
  });
});
