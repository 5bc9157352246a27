import { createModel } from "@spillway/testkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  anyRule,
  anyShare,
  anyTimeline,
  costFor,
  optionsFor,
  pauseFor,
  search,
} from "./support/arbitraries.js";
import { openInMemory } from "./support/stores.js";
import { DAY, RATE_ALGORITHMS } from "./support/traffic.js";

const timeline = (...actions) =>
  anyTimeline(
    fc.record({
      action: fc.constantFrom(...actions),
      pause: fc.oneof(anyShare(1, 3), anyShare(1, 3), anyShare(1, 26)),
      cost: fc.oneof(anyShare(1, 4), anyShare(1, 13)),
      back: fc.nat(4),
    }),
  );

describe.each(RATE_ALGORITHMS)("%s", (algorithm) => {
  const exactRules = anyRule(algorithm, { exact: true });

  /** Runs `visit` at each step's time. */
  function forAll(rules, steps, start) {
    const property = fc.asyncProperty(rules, steps, async (rule, steps) => {
      const { limiter, clock } = openInMemory(optionsFor(rule), { maxKeys: 10 });
      const visit = start({ rule, limiter, clock });
      for (const step of steps) {
        clock.advance(Math.max(0, pauseFor(rule, step.pause)));
        await visit({ ...step, cost: costFor(rule, step.cost) });
      }
    });
    return fc.assert(property, search(200));
  }

  it("gives the reference model's figures", () =>
    forAll(exactRules, timeline("consume", "consume", "peek", "settle"), ({ rule, limiter, clock }) => {
      const model = createModel(rule);
      const history = [];
      return async ({ action, cost, back }) => {
        if (action !== "settle") {
          const decision = await limiter[action]("ada", { cost });
          const expected = model[action](clock.now(), cost);
          expect(decision).toMatchObject(expected.figures);
          history.unshift({ decision, expected });
        } else if (history[back]) {
          await limiter.settle(history[back].decision, cost);
          history[back].expected.settle(clock.now(), cost);
        }
      };
    }));

  it("is exact up to a limit × window of 2^53", () => {
    const maxLimit = algorithm === "sliding-log" ? 100_000 : 1e12;
    const largest = fc.integer({ min: 1000, max: 366 * DAY }).map((window) => ({
      algorithm,
      window,
      limit: Math.min(maxLimit, Math.floor((2 ** 53 - 1) / window)),
    }));
    return forAll(largest, timeline("consume"), ({ rule, limiter, clock }) => {
      const model = createModel(rule);
      return async ({ cost }) => {
        expect(await limiter.consume("ada", { cost })).toMatchObject(
          model.consume(clock.now(), cost).figures,
        );
      };
    });
  });

  it("stays within one unit of the model at any size", () =>
    forAll(anyRule(algorithm, { exact: false }), timeline("consume"), ({ rule, limiter, clock }) => {
      const model = createModel(rule);
      return async ({ cost }) => {
        const { allowed, used } = await limiter.consume("ada", { cost });
        const fits = (units) => model.peek(clock.now(), Math.max(0, units)).figures.allowed;
        expect(allowed ? fits(cost - 1) : !fits(cost + 1)).toBe(true);
        // The model is charged what the limiter admitted, whatever it would have said itself.
        if (allowed) model.consume(clock.now(), 0).settle(clock.now(), cost);
        expect(Math.abs(used - model.peek(clock.now(), 0).figures.used)).toBeLessThanOrEqual(1);
      };
    }));

  it("refuses until one millisecond before retryAfterMs and passes then, also as limits change", () =>
    forAll(exactRules, timeline("same", "same", "halved"), ({ rule, limiter, clock }) => {
      return async ({ action, cost }) => {
        const call = { cost, limit: action === "halved" ? Math.ceil(rule.limit / 2) : undefined };
        const { reason, retryAfterMs } = await limiter.consume("ada", call);
        if (reason !== "limited") return;
        clock.advance(retryAfterMs - 1);
        expect(await limiter.consume("ada", call)).toMatchObject({ allowed: false, retryAfterMs: 1 });
        clock.advance(1);
        expect((await limiter.consume("ada", call)).allowed).toBe(true);
      };
    }));

  it("never has more left after the clock steps back", () =>
    forAll(exactRules, timeline("consume"), ({ rule, limiter, clock }) => {
      return async ({ cost, pause }) => {
        const { allowed, remaining } = await limiter.consume("ada", { cost });
        const stepMs = Math.abs(pauseFor(rule, pause));
        clock.advance(-stepMs);
        const earlier = await limiter.peek("ada");
        clock.advance(stepMs);
        expect(earlier.remaining, `after ${allowed ? "a charge" : "a refusal"}`).toBeLessThanOrEqual(
          remaining,
        );
      };
    }));
});
