import type { Check, RuleDecision } from "@spillway/core/internal";
import type { HttpRule } from "./http-rule.ts";

/** A rule that applies to a request: what the store is asked, and then what it said. */
export class AppliedRule<Req> {
  readonly rule: HttpRule<Req>;
  readonly check: Check;
  /** The caller had a key. */
  readonly identified: boolean;
  /** Undefined until the decision, and after it if the rule had nothing to say. */
  state: RuleDecision | undefined = undefined;
  /** When the store was asked, in epoch milliseconds. */
  askedAt: number = Number.NaN;
  /** For a rule that is charged in case the request is given another method: the methods for which it applies. */
  onlyAs: string[] | undefined = undefined;

  constructor(rule: HttpRule<Req>, check: Check, identified: boolean) {
    this.rule = rule;
    this.check = check;
    this.identified = identified;
  }
}
