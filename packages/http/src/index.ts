// What every adapter exports beside its own names, so that one import is enough.
export type { Decision, Events, RuleDecision, Stats, Store } from "@spillway/core";
export { ConfigError, hybridStore, memoryStore, redisStore } from "@spillway/core";
export { type Extractors, everyone, header, ip, route } from "./extractors/extractors.ts";
export type { OverloadOptions } from "./overload/options.ts";
