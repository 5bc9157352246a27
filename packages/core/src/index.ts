// What users import from "spillway".
export { ConfigError } from "./config/error.ts";
export type { Duration } from "./config/values.ts";
export type { PerRule } from "./limiter/amounts.ts";
export type { ChargeOptions, ConsumeOptions, WaitOptions } from "./limiter/call.ts";
export type { OverrideOptions } from "./limiter/controls.ts";
export type { Decision, Reason, RuleDecision } from "./limiter/decision.ts";
export type { Events, Observable, RefusalEvent, ShedEvent, ThresholdEvent } from "./limiter/events.ts";
export {
  createLimiter,
  type Keys,
  type Limiter,
  type LimiterOptions,
} from "./limiter/limiter.ts";
export { WaitError } from "./limiter/waiting/wait-error.ts";
export type { RuleStats, Stats } from "./monitoring/tally.ts";
export type { AlgorithmName, BanOptions, QuotaOptions, RuleChanges, RuleOptions } from "./rules/options.ts";
export type { BlockedCaller, Store, StoreStats } from "./stores/contract.ts";
export { hybridStore } from "./stores/hybrid/hybrid-store.ts";
export { type MemoryStoreOptions, memoryStore } from "./stores/memory/memory-store.ts";
export { type RedisStoreOptions, redisStore } from "./stores/redis/redis-store.ts";
export { StoreError } from "./stores/resilience/fallback.ts";
