// No guard sees a 404 or introspection, so there a function that needs what guards find may throw.
import { ConfigError } from "@spillway/core/internal";
import { type AppliedRule, type HttpRule, Policy, RequestView } from "@spillway/http/internal";
import { BeforeGuards } from "./before-guards.ts";
import type { NestRequest } from "./options.ts";

type Rule = HttpRule<NestRequest>;
type View = RequestView<NestRequest>;

/** Applies the rules that would have waited for the guards as if their failing functions had found nothing. */
export class WithoutGuards extends BeforeGuards {
  constructor(rules: readonly Rule[]) {
    super(rules, () => false);
  }

  override async apply(view: View): Promise<AppliedRule<NestRequest>[]> {
    const ready = await super.apply(view);
    const others = this.waiting.filter(({ name }) => !ready.some(({ rule }) => rule.name === name));
    const forgiving = new Forgiving(view, others);
    const applied = await new Policy(others).apply(forgiving);
    view.lacksAddress ||= forgiving.lacksAddress;
    return [...ready, ...applied];
  }
}

class Forgiving extends RequestView<NestRequest> {
  readonly #rules: Rule[];

  constructor(view: View, rules: Rule[]) {
    super(view.config, view.request, view, false);
    this.#rules = rules;
  }

  override once<Result>(ask: (request: NestRequest) => Result): Result {
    const answer = new Promise((resolve) => resolve(super.once(ask)));
    return answer.catch((error) => this.#inPlaceOf(ask, error)) as Result;
  }

  #inPlaceOf(ask: unknown, cause: unknown): number | undefined {
    const rule = this.#rules.find(({ limit }) => limit === ask);
    if (!rule) return this.#rules.some(({ cost }) => cost === ask) ? 1 : undefined;
    const message =
      `The limit function of "${rule.name}" failed for a request that meets no guard, such as a 404. ` +
      "Give the rule anonymous: { limit }, or have the function give a limit without a user.";
    throw Object.assign(new ConfigError("INVALID_OPTION", "limit", undefined, message), { cause });
  }
}
