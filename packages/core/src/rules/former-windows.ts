import { Anchor } from "../kernel/types.ts";
import type { Former, Quota } from "../stores/contract.ts";
import type { RuleOptions } from "./options.ts";

/** An `update`: the version of the rule that it replaces, and its time. */
export interface Change {
  before: { options: RuleOptions; for(tier: string | null): Quota };
  at: number;
}

/** Gives a quota's `formers`, once its counter is known. */
export type FormersOf = (counterName: string) => Quota["formers"];

/** Each costs a decision one more counter to read, for as long as its usage can count. */
const MAX_FORMERS = 4;

/** The other windows in which the callers of these tiers may have usage. Null stands for no tier. */
export function formersAfter(change: Change | undefined, tiers: (string | null)[]): FormersOf {
  return (counterName) => {
    const all = tiers.flatMap((tier) => (change ? windowsOf(change.before.for(tier), change.at) : []));
    const others = all.filter((former) => former.counterName !== counterName);
    return others.length > 0 ? others.slice(-MAX_FORMERS) : undefined;
  };
}

function windowsOf({ formers = [], counterName, windowMs, anchor }: Quota, changedAt: number): Former[] {
  return [...formers, { counterName, windowMs, isPeriod: anchor === Anchor.Calendar, changedAt }];
}
