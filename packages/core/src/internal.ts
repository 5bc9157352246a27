// What the other @spillway packages build on. It may change with any release.
export type { Calendar } from "./calendar/calendar.ts";
export { invalid, show } from "./config/error.ts";
export { checkFields, checkObject, pathTo } from "./config/fields.ts";
export { fold, readBoolean, readChoice, readDuration, readFunction, readWhole } from "./config/values.ts";
export * from "./index.ts";
export { checkRuleNames, forRule, readCost } from "./limiter/amounts.ts";
export {
  asConsume,
  CONSUME_FIELDS,
  checkCall,
  checkOfCall,
  copyOfCall,
  hasRule,
  WAIT_FIELDS,
} from "./limiter/call.ts";
export { grantsOf, MAX_BLOCKED_LISTED, overridesOf, type RuleAndKey } from "./limiter/controls.ts";
export { bindsTighter, Outcome } from "./limiter/decision.ts";
export { Engine } from "./limiter/engine.ts";
export type { LimiterMethods } from "./limiter/limiter.ts";
export { CancellableSleep } from "./limiter/waiting/cancellable-sleep.ts";
export { warn, warnOfFailure } from "./monitoring/emitter.ts";
export { rankRefused } from "./monitoring/tally.ts";
export {
  checkNamesDiffer,
  checkOneDelays,
  listRules,
  type OneOrMany,
  rulesNamed,
  updateRules,
} from "./rules/list.ts";
export { RULE_FIELDS } from "./rules/options.ts";
export { needsPeriod } from "./rules/quotas.ts";
export type { Rule } from "./rules/rule.ts";
export type { Check, Quota } from "./stores/contract.ts";
export { RecentMap } from "./stores/memory/recent-map.ts";
