import fc from "fast-check";
import { DAY } from "./traffic.js";

/** Set SEED and RUNS to search further than the suite does. */
export const search = (numRuns) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? numRuns),
});

const upTo = (...maxima) => fc.oneof(...maxima.map((max) => fc.integer({ min: 1, max })));

/** Rules from tiny to the largest allowed. Those that are `exact` keep limit × window under 2^53. */
export function anyRule(algorithm, { exact }) {
  const maxLimit = algorithm === "sliding-log" ? 20_000 : 1e12;
  const isBucket = /bucket|gcra/.test(algorithm);
  const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  return fc
    .record({
      limit: upTo(3, 20, 1000, maxLimit),
      window: upTo(10, 1000, DAY, 366 * DAY),
      ...(isBucket && { burst: optional(upTo(4)), maxDelay: optional(upTo(20, 100_000)) }),
      ...(algorithm === "fixed-window" && { anchor: fc.constantFrom("clock", "first-request", "month") }),
    })
    .map((rule) => {
      // A debt can be many times the limit, and has to be exact too.
      const limit = exact ? Math.min(rule.limit, Math.floor(2 ** 53 / 64 / rule.window)) : rule.limit;
      const window = isBucket && exact ? Math.min(rule.window, 30 * DAY) : rule.window;
      return {
        ...rule,
        algorithm,
        limit,
        window,
        ...(rule.burst && { burst: Math.min(1e12, Math.ceil((limit * rule.burst) / 2)) }),
        ...(rule.anchor === "month" && { anchor: undefined, window: "month" }),
      };
    });
}

/** The options for a rule whose window is in milliseconds. */
export const optionsFor = (rule) => ({
  ...rule,
  window: rule.window === "month" ? "month" : `${rule.window}ms`,
});

/** An amount as twelfths of some whole, give or take one, so that any rule's edges are often hit. */
export const anyShare = (min, max) =>
  fc.oneof(
    fc.tuple(fc.constant(0), fc.nat(2)),
    fc.tuple(fc.integer({ min, max }), fc.integer({ min: -1, max: 1 })),
  );

const shareOf = (whole, [twelfths, nudge]) => Math.floor((whole * twelfths) / 12) + nudge;

export const costFor = (rule, share) => Math.max(0, shareOf(rule.limit, share));
export const pauseFor = (rule, share) => shareOf(rule.window === "month" ? 30 * DAY : rule.window, share);

export const anyTimeline = (step) => fc.array(step, { minLength: 1, maxLength: 40, size: "max" });
