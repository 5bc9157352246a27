import type { Api } from "../api/api.ts";
import type { Refusals } from "./messages.ts";

const SHOWN_CALLERS = 8;

/** Adds up the statistics of every framework's limiters. */
export function countRefusals(apis: Api[]): Refusals {
  const rules = new Map<string, Refusals["rules"][number]>();
  const callers: Refusals["callers"] = [];
  for (const { framework, limiters } of apis) {
    for (const stats of Object.values(limiters).map((limiter) => limiter.stats())) {
      for (const [rule, { allowed, refused }] of Object.entries(stats.rules)) {
        const sum = rules.get(rule) ?? { allowed: 0, refused: 0 };
        rules.set(rule, { rule, allowed: sum.allowed + allowed, refused: sum.refused + refused });
      }
      callers.push(...stats.mostRefused.map((caller) => ({ framework, ...caller })));
    }
  }
  callers.sort((a, b) => b.count - a.count);
  return { rules: [...rules.values()], callers: callers.slice(0, SHOWN_CALLERS) };
}
