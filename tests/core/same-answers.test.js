// The kernel runs as JavaScript in the memory store and as Lua in Redis, and each store keeps its own logs.
import fc from "fast-check";
import { beforeAll, describe, expect, it, vi } from "vitest";
import {
  anyRule,
  anyShare,
  anyTimeline,
  costFor,
  optionsFor,
  pauseFor,
  search,
} from "./support/arbitraries.js";
import { useStores } from "./support/stores.js";
import { DAY, RATE_ALGORITHMS, ruleOf } from "./support/traffic.js";

const open = useStores();
// The memory store sweeps on a timer, at moments that no timeline chooses.
beforeAll(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));

const sometimes = (arbitrary) => fc.oneof(fc.constant(undefined), fc.constant(undefined), arbitrary);

function anyRules({ blocks }) {
  const entry = fc.record({
    rule: fc.oneof(...RATE_ALGORITHMS.map((algorithm) => anyRule(algorithm, { exact: false }))),
    shadow: sometimes(fc.constant(true)),
    after: blocks ? sometimes(fc.integer({ min: 1, max: 4 })) : fc.constant(undefined),
  });
  function complete({ rule, shadow, after }, index) {
    const span = Math.min(pauseFor(rule, [12, 0]), 30 * DAY);
    return {
      ...rule,
      name: `rule ${index}`,
      shadow,
      ...(index > 0 && /bucket|gcra/.test(rule.algorithm) && { maxDelay: 0 }),
      ban: after && { after, within: `${span}ms`, for: `${span}ms`, max: `${4 * span}ms` },
      tiers: { half: { limit: Math.ceil(rule.limit / 2) }, slow: { limit: rule.limit, window: "7s" } },
    };
  }
  return fc.array(entry, { minLength: 1, maxLength: 3 }).map((entries) => entries.map(complete));
}

function anyMoments({ blocks, stepsBack }) {
  const actions = { consume: 8, settle: 4, peek: 2, reset: 1, block: blocks ? 1 : 0 };
  const call = fc.record({
    action: fc.constantFrom(...Object.entries(actions).flatMap(([name, weight]) => Array(weight).fill(name))),
    key: fc.constantFrom("ada", "ada", "ada", "bob"),
    tier: sometimes(fc.constantFrom("half", stepsBack ? "half" : "slow")),
    cost: fc.oneof(anyShare(1, 4), anyShare(1, 13)),
    back: fc.nat(5),
  });
  const forwards = fc.oneof(anyShare(1, 3), anyShare(1, 26)).map(([share, ms]) => [share, Math.abs(ms)]);
  const pause = stepsBack ? fc.oneof(forwards, forwards, anyShare(-14, -1)) : forwards;
  return anyTimeline(fc.record({ pause, calls: fc.array(call, { minLength: 1, maxLength: 4 }) }));
}

/** Gives every decision of a timeline. The calls of one moment are sent in one tick, or one by one. */
async function play({ limiter, clock }, rules, moments, batched) {
  const decisions = [];
  for (const { pause, calls } of moments) {
    clock.advance(pauseFor(rules[0], pause));
    const pending = [];
    for (const { action, key, tier, cost: share, back } of calls) {
      const cost = Object.fromEntries(rules.map((rule) => [rule.name, costFor(rule, share)]));
      const earlier = decisions.at(-1 - back);
      if (action === "settle") pending.push(earlier && limiter.settle(earlier, cost));
      else if (action === "block")
        pending.push(limiter.block(key, `${1 + Math.abs(pauseFor(rules[0], [back, 0]))}ms`));
      else pending.push(limiter[action](key, { cost, tier }));
      if (!batched) await pending.at(-1);
    }
    decisions.push(...(await Promise.all(pending)).filter(Boolean));
  }
  return decisions;
}

describe.each([
  ["one at a time", false],
  ["batched", true],
])("memory and Redis give the same answers, %s", (_how, batched) => {
  // Each store clears away what has expired in its own time, and a step back could tell the difference.
  // So those timelines have no expiry, and no block, ban or second window, with which Redis rewrites the record.
  it.each([
    ["runs forwards", { stepsBack: false, blocks: true, expire: true }],
    ["steps back too", { stepsBack: true, blocks: false, expire: false }],
  ])("on a clock that %s", { timeout: 120_000 }, async (_what, kind) => {
    const property = fc.asyncProperty(anyRules(kind), anyMoments(kind), async (rules, moments) => {
      const [inMemory, inRedis] = await Promise.all(
        ["memory", "redis"].map((type) =>
          play(open(type, { rules: rules.map(optionsFor) }, kind), rules, moments, batched),
        ),
      );
      expect(inRedis).toEqual(inMemory);
    });
    await fc.assert(property, search(100));
  });
});

it.each([
  ...RATE_ALGORITHMS.map((algorithm) => ({ algorithm })),
  { algorithm: "fixed-window", overage: 20 },
  { shadow: true },
  { ban: { after: 30, within: "1m", for: "1m" } },
])("memory and Redis answer a busy key's equal calls alike, under %j", async (options) => {
  const [inMemory, inRedis] = await Promise.all(
    ["memory", "redis"].map(async (type) => {
      const { limiter, clock } = open(type, { limit: 60, window: "1m", ...options });
      const decisions = [];
      // The third fills the limit exactly, and the sixth passes it.
      for (const [length, cost, pauseMs] of [
        [5, 2, 0],
        [20, 1, 9000],
        [11, 3, 0],
        [8, 1, 0],
        [4, 5, 55_000],
        [70, 1, 30_000],
        [6, 2, 200_000],
      ]) {
        clock.advance(pauseMs);
        const calls = Array.from({ length }, () => limiter.consume("ada", { cost }));
        decisions.push(...(await Promise.all([...calls, limiter.consume("bob")])));
        if (length === 20) await limiter.settle(decisions.at(-5), 0);
        if (length === 20) await limiter.settle(decisions[1], 0);
      }
      return decisions;
    }),
  );
  expect(inRedis).toEqual(inMemory);
});

it("memory and Redis keep the same long log", { timeout: 120_000 }, async () => {
  const step = fc.tuple(fc.nat(12), fc.nat(2), fc.nat(400), fc.nat(999));
  const property = fc.asyncProperty(fc.array(step, { minLength: 1500, maxLength: 1500 }), async (steps) => {
    const [inMemory, inRedis] = await Promise.all(
      ["memory", "redis"].map(async (type) => {
        const { limiter, clock } = open(type, ruleOf("sliding-log", 450, "2s"));
        const decisions = [];
        for (const [pauseMs, cost, back, rarity] of steps) {
          clock.advance(rarity === 500 ? 1800 : pauseMs);
          const earlier = decisions.at(-1 - back);
          if (earlier && rarity % 5 === 0) await limiter.settle(earlier, cost);
          decisions.push(await limiter.consume("ada", { cost: rarity % 40 === 1 ? back : cost + 1 }));
        }
        return decisions;
      }),
    );
    expect(inRedis).toEqual(inMemory);
    expect(inRedis.some(({ used }) => used > 400)).toBe(true);
  });
  await fc.assert(property, { ...search(2), endOnFailure: true });
});
