import { createLimiter } from "spillway";
import { describe, expect, it } from "vitest";
import { STORES, useStores } from "../core/support/stores.js";
import { DAY, HOUR, passed } from "../core/support/traffic.js";

const open = useStores();

describe.each(STORES)("%s store", (type) => {
  /** Spends a quota of 1 again and again, and lists when it renews. Each refusal has to be true to the millisecond. */
  async function renewals(rule, from, count, call) {
    const { limiter, clock } = open(type, { limit: 1, ...rule }, { startMs: Date.parse(from) });
    const times = [];
    while (times.length < count) {
      const { allowed, resetMs, rules } = await limiter.consume("ada", call);
      expect(allowed).toBe(true);
      if (times.length > 0) expect(rules[0].windowMs).toBe(resetMs);
      clock.advance(resetMs - 1);
      expect(await limiter.consume("ada", call)).toMatchObject({
        retryAfterMs: 1,
        rules: [{ windowMs: rules[0].windowMs }],
      });
      clock.advance(1);
      times.push(new Date(clock.now()).toISOString().slice(0, 16));
    }
    return times;
  }

  const billed = { anchor: new Date("2030-01-31T10:00Z") };
  it.each([
    ["month", billed, "2030-02-01", ["2030-02-28T10:00", "2030-03-31T10:00", "2030-04-30T10:00"]],
    [
      "month",
      { ...billed, timeZone: "Europe/Paris" },
      "2030-03-01",
      ["2030-03-31T09:00", "2030-04-30T09:00"],
    ],
    ["year", { anchor: new Date("2028-02-29") }, "2030-06-01", ["2031-02-28T00:00", "2032-02-29T00:00"]],
    ["day", { timeZone: "America/Santiago" }, "2026-09-05T12:00Z", ["2026-09-06T04:00", "2026-09-07T03:00"]],
    ["day", { timeZone: " america/havana" }, "2026-10-31T12:00Z", ["2026-11-01T04:00", "2026-11-02T05:00"]],
    ["Week", { timeZone: "Asia/Tokyo" }, "2030-01-16", ["2030-01-20T15:00", "2030-01-27T15:00"]],
    ["year", {}, "2030-06-01", ["2031-01-01T00:00"]],
    ["1w", {}, "2030-01-16", ["2030-01-21T00:00", "2030-01-28T00:00"]],
    ["10d", billed, "2030-01-15", ["2030-01-21T10:00", "2030-01-31T10:00"]],
  ])("renews %s with %j, from the rule or the call", async (window, own, from, expected) => {
    const rule = { window, ...(/\d/.test(window) && { algorithm: "fixed-window" }) };
    expect(await renewals({ ...rule, ...own }, from, expected.length)).toEqual(expected);
    expect(await renewals(rule, from, expected.length, own)).toEqual(expected);
  });

  it("runs a period to its end when the zone or the anchor changes", async () => {
    const { limiter, clock } = open(
      type,
      { limit: 2, window: "day" },
      { startMs: Date.UTC(2030, 0, 15, 12) },
    );
    await passed(limiter, 2);
    clock.at(4 * HOUR);
    for (const call of [{ timeZone: "Asia/Tokyo" }, { anchor: new Date(clock.now()) }]) {
      expect(await limiter.consume("ada", call)).toMatchObject({
        retryAfterMs: 8 * HOUR,
        rules: [{ windowMs: DAY }],
      });
    }
    clock.at(12 * HOUR);
    expect(await limiter.consume("ada", { timeZone: "Asia/Tokyo" })).toMatchObject({
      used: 1,
      resetMs: 15 * HOUR,
    });
  });

  it("begins the caller's own period with a settlement that comes after the last has ended", async () => {
    const { limiter, clock } = open(
      type,
      { limit: 9, window: "day" },
      { startMs: Date.UTC(2030, 0, 15, 14) },
    );
    const decision = await limiter.consume("ada", { timeZone: "Asia/Tokyo" });
    clock.at(2 * HOUR);
    await limiter.settle(decision, 4);
    expect(await limiter.peek("ada")).toMatchObject({ used: 3, resetMs: 23 * HOUR });
  });

  it("gives callers in one batch their own periods, beside a rule that has none", async () => {
    const rules = [
      { name: "plan", limit: 1, window: "day" },
      { name: "burst", limit: 5, window: "1s" },
    ];
    const { limiter } = open(type, { rules }, { startMs: Date.UTC(2030, 0, 15, 12) });
    const calls = ["UTC", "Asia/Tokyo", null].map((timeZone, key) => limiter.consume(key, { timeZone }));
    expect((await Promise.all(calls)).map(({ resetMs }) => resetMs / HOUR)).toEqual([12, 3, 12]);
  });
});

describe("bad options", () => {
  const plan = { limit: 10, window: "month" };
  const ban = { after: 1, within: "1m", for: "1h" };

  it.each([
    [{ timeZone: "Mars/Olympus" }, "timeZone", /Europe\/Paris/],
    [{ timeZone: "+02:00" }, "timeZone", /IANA/],
    [{ timeZone: "UTC", window: "1d", algorithm: "fixed-window" }, "timeZone", /"day"/],
    [{ anchor: new Date("never") }, "anchor", /new Date/],
    [{ anchor: "2030-01-31" }, "anchor", /new Date/],
    [{ anchor: 15 }, "anchor", /new Date/],
    [{ alertAt: [80] }, "alertAt", /0\.8/],
    [{ alertAt: [80], overage: Infinity }, "alertAt", /0\.8/],
    [{ alertAt: [0] }, "alertAt", /over 0/],
    [{ alertAt: 0.8 }, "alertAt", /list/],
    [{ overage: -1 }, "overage", /whole number/],
    [{ overage: 5, window: "1h" }, "overage", /fixed-window/],
    [{ window: "1y", algorithm: "fixed-window" }, "window", /"year"/],
    [{ window: "1M" }, "window", /"1m" for minutes/],
    [{ ban: { ...ban, for: 30 } }, "ban.for", /"30s"/],
    [{ ban: { ...ban, within: "60" } }, "ban.within", /"60s"/],
    [{ ban: { ...ban, max: "1M" } }, "ban.max", /minutes/],
  ])("refuses %j with its fix", (options, option, fix) => {
    expect(() => createLimiter({ ...plan, ...options })).toThrow(
      expect.objectContaining({ name: "ConfigError", option, message: expect.stringMatching(fix) }),
    );
  });

  it("refuses a bad call, and changes nothing", async () => {
    const limiter = createLimiter({
      rules: [
        { ...plan, name: "plan" },
        { name: "log", algorithm: "sliding-log", limit: 10, window: "1h" },
      ],
    });
    const calls = [
      [() => limiter.consume("ada", { timeZone: "" }), /IANA/],
      [() => limiter.consume("ada", { anchor: "2030-01-31" }), /new Date/],
      [() => limiter.block("ada", "30"), /"30s"/],
      [() => limiter.block("ada", 30), /"30s"/],
      [() => limiter.charge("ada"), /whole number/],
      [() => limiter.charge("ada", { plan: 1, log: -1 }), /whole number/],
      [() => limiter.grant("ada", 1.5), /whole number/],
      [() => limiter.grant("ada", { plan: 1, log: 1 }), /fixed-window/],
      [() => limiter.grant({ log: "ada" }, 1), /fixed-window/],
      [() => limiter.override("ada", { limit: 50 }), /for needs a duration/],
      [() => limiter.override("ada", { for: "1h" }), /limit needs/],
      [() => limiter.override("ada", { limit: 1e6, for: "1h" }), /sliding log/],
      [() => createLimiter({ limit: 1, window: "1d" }).consume("ada", { timeZone: "UTC" }), /"day"/],
    ];
    for (const [call, fix] of calls) await expect(call()).rejects.toThrow(fix);
    expect((await limiter.peek("ada")).rules).toMatchObject(
      Array(2).fill({ allowed: true, limit: 10, used: 0 }),
    );
  });
});

it("keeps calls in order when a period ends while they are on their way to Redis", async () => {
  const startMs = Date.parse("2030-01-31T23:59:50Z");
  const rules = [
    { name: "plan", limit: 100, window: "month" },
    { name: "burst", limit: 100, window: "1h" },
  ];
  const { limiter, clock } = open("redis", { rules }, { startMs });
  await limiter.consume("ada");
  clock.advance(10_000);
  // A full batch goes at once, so the last call is in another.
  const calls = Array.from({ length: 32 }, () => limiter.consume("ada"));
  expect(await limiter.consume({ burst: "ada" })).toMatchObject({ used: 34 });
  expect((await Promise.all(calls)).at(-1).rules).toMatchObject([
    { used: 32, resetMs: 28 * DAY },
    { used: 33 },
  ]);
});
