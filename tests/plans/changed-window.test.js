import { createLimiter } from "spillway";
import { afterEach, describe, expect, it, vi } from "vitest";
import { STORES, useStores } from "../core/support/stores.js";
import { HOUR, MINUTE, passed, RATE_ALGORITHMS, ruleOf, SECOND } from "../core/support/traffic.js";

const openOnClock = useStores();
afterEach(() => vi.restoreAllMocks());

describe.each(STORES)("a window that update changes, on %s", (type) => {
  function open(options) {
    const opened = openOnClock(type, { name: "plan", ...options }, { startMs: Date.UTC(2030, 0, 9, 10, 20) });
    vi.spyOn(Date, "now").mockImplementation(opened.clock.now);
    return opened;
  }

  describe.each(RATE_ALGORITHMS)("with %s", (algorithm) => {
    it.each([
      ["1m", "1h", HOUR],
      ["1h", "1m", MINUTE],
    ])("keeps usage from %s to %s, for as long as the new one counts it", async (from, window, windowMs) => {
      const { limiter, clock } = open(ruleOf(algorithm, 10, from));
      for (const key of ["ada", "bob"]) await passed(limiter, 6, key);
      limiter.update("plan", { window });
      expect([(await limiter.peek("ada")).used, await passed(limiter, 9)]).toEqual([6, 4]);
      clock.advance(2 * windowMs);
      expect([await passed(limiter, 11), await passed(limiter, 11, "bob")]).toEqual([10, 10]);
    });

    it("keeps it through further changes, and on the way back", async () => {
      const { limiter } = open(ruleOf(algorithm, 10, "1h"));
      await passed(limiter, 2);
      for (const window of ["2h", "3h"]) limiter.update("plan", { window });
      await passed(limiter, 3);
      limiter.update("plan", { window: "1h" });
      limiter.update("plan", { limit: 11 });
      expect(await passed(limiter, 9)).toBe(6);
      await limiter.reset("ada");
      expect(await passed(limiter, 12)).toBe(11);
    });
  });

  it("keeps the usage of a long log", async () => {
    const { limiter, clock } = open(ruleOf("sliding-log", 100, "1m"));
    for (let request = 0; request < 90; request++) {
      await limiter.consume("ada");
      clock.advance(100);
    }
    clock.advance(52 * SECOND);
    limiter.update("plan", { window: "1h" });
    expect((await limiter.consume("ada")).used).toBe(80);
  });

  it("keeps it until the new calendar period ends", async () => {
    const { limiter, clock } = open({ limit: 10, window: "month" });
    await passed(limiter, 6);
    limiter.update("plan", { window: "day" });
    expect(await passed(limiter, 9)).toBe(4);
    clock.advance(14 * HOUR);
    expect(await passed(limiter, 11)).toBe(10);
  });

  it("follows each tier, one that is removed, and a call's own limit", async () => {
    const tiers = { pro: { window: "1d" }, trial: { window: "2d" } };
    const { limiter } = open({ limit: 10, window: "1h", tiers });
    const calls = [{ tier: "pro" }, { tier: "trial" }, { limit: 20 }];
    for (const [index, call] of calls.entries()) await passed(limiter, 3, index, call);
    limiter.update("plan", { window: "2h", tiers: { pro: { window: "3d" } } });
    for (const [index, call] of calls.entries()) expect((await limiter.consume(index, call)).used).toBe(4);
  });

  it("leaves the count of a server that has yet to be updated", async () => {
    const { limiter, store } = open({ limit: 10, window: "1h" });
    const behind = createLimiter({ name: "plan", limit: 10, window: "1h", store });
    await passed(behind, 6);
    limiter.update("plan", { window: "2h" });
    await limiter.consume("ada");
    expect([await passed(behind, 9), await passed(limiter, 9)]).toEqual([4, 0]);
  });
});
