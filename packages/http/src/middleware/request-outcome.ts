import {
  checkRuleNames,
  type Decision,
  forRule,
  Outcome,
  type PerRule,
  type RuleDecision,
  readCost,
} from "@spillway/core/internal";
import type { RequestReader } from "../host.ts";
import type { RequestDecision } from "../request-decision.ts";
import { writeHeaders } from "./headers.ts";
import { warnOfReset } from "./key-warnings.ts";
import type { RequestContext } from "./request-context.ts";

/** The context of the last middleware that decided on this request. Other libraries set `rateLimit` too. */
export function contextOf<Req>(host: RequestReader<Req>, request: Req): RequestContext<Req> | undefined {
  return (host.getDecision(request) as Partial<RequestOutcome<Req>> | undefined)?.spillwayContext;
}

/** A request that passed by the short path. It gets a context only if something comes to need one. */
export interface Shortcut<Req> {
  readonly decision: Decision;
  toContext(): RequestContext<Req>;
}

/** The decisions of a request's whole stack, merged. Its figures are its own fields, so that it can be logged or sent. */
export class RequestOutcome<Req> implements RequestDecision {
  declare allowed: boolean;
  declare reason: Decision["reason"];
  declare rule: string;
  declare limit: number;
  declare remaining: number;
  declare used: number;
  declare overage: number;
  declare retryAfterMs: number;
  declare resetMs: number;
  declare delayMs: number;
  declare degraded: boolean;
  declare rules: RuleDecision[];
  #source: RequestContext<Req> | Shortcut<Req>;

  constructor(source: RequestContext<Req> | Shortcut<Req>) {
    // Set here, the fields all get room in the object itself.
    const decision =
      "toContext" in source || source.stack.length === 1 ? source.decision : merge(source.stack);
    this.#source = source;
    this.allowed = decision.allowed;
    this.reason = decision.reason;
    this.rule = decision.rule;
    this.limit = decision.limit;
    this.remaining = decision.remaining;
    this.used = decision.used;
    this.overage = decision.overage;
    this.retryAfterMs = decision.retryAfterMs;
    this.resetMs = decision.resetMs;
    this.delayMs = decision.delayMs;
    this.degraded = decision.degraded;
    this.rules = decision.rules;
  }

  get #context(): RequestContext<Req> {
    if ("toContext" in this.#source) this.#source = this.#source.toContext();
    return this.#source;
  }

  /** Works the figures out again, after a settlement has changed those of a rule. */
  sumUp(): void {
    Object.assign(this, new Outcome(this.rules));
  }

  /** By name, so that middlewares from the CommonJS and the ES module build stack. */
  get spillwayContext(): RequestContext<Req> {
    return this.#context;
  }

  settle(actual: PerRule<number>): Promise<void> {
    const byName = typeof actual === "object" && actual !== null;
    this.#checkNames("settle", actual);
    for (const cost of byName ? Object.values(actual).filter((cost) => cost !== undefined) : [actual])
      readCost(cost);

    const writes = this.#context.stack.flatMap((context) =>
      context.applied.map((applied) => {
        const { rule } = applied;
        const cost = byName || rule.cost !== undefined ? forRule(actual, rule.name) : undefined;
        return cost === undefined ? undefined : context.settle(applied, cost);
      }),
    );
    this.sumUp();
    if (!this.#context.hasBegun()) writeHeaders(this.#context);
    return allDone(writes);
  }

  release(): Promise<void> {
    return allDone(this.#context.stack.map(({ config, decision }) => config.engine.release(decision)));
  }

  reset(ruleName: string): Promise<void> {
    this.#checkNames("reset", { [ruleName]: true });
    const writes = this.#context.stack.map(({ config, applied }) => {
      const found = applied.find(({ rule }) => rule.name === ruleName);
      if (found && !found.identified) return void warnOfReset(found.rule);
      return found && config.engine.controls.reset([{ rule: found.rule.core, key: found.check.key }]);
    });
    return allDone(writes);
  }

  #checkNames(what: string, values: unknown): void {
    const has = (name: string): boolean =>
      this.#context.stack.some(({ config }) => config.rules.some((rule) => rule.name === name));
    checkRuleNames(what, values, { has });
  }
}

function merge<Req>(stack: RequestContext<Req>[]): Decision {
  return new Outcome(stack.flatMap(({ applied }) => applied.flatMap(({ state }) => state ?? [])));
}

/** Handlers often do not wait for these, and an outage must not then end the process with an unhandled rejection. */
function allDone(writes: (Promise<void> | undefined)[]): Promise<void> {
  const done = Promise.all(writes).then(() => {});
  done.catch(() => {});
  return done;
}
