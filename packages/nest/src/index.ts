import {
  type Extractors,
  extractors,
  type HttpRuleOptions,
  type RequestDecision,
} from "@spillway/http/internal";
import type { NestRequest } from "./options.ts";

export * from "@spillway/http";
export { RateLimit } from "./decorator.ts";
export { RateLimiter, RateLimitModule } from "./module.ts";
export type { HandlerRateLimit, RateLimitedRequest, RateLimitOptions } from "./options.ts";
export { RateLimitException } from "./refusal.ts";
export type { NestRequest, RequestDecision };

export const apiKey: Extractors<NestRequest>["apiKey"] = extractors.apiKey;
export const user: Extractors<NestRequest>["user"] = extractors.user;

/** One rule. `Req` is for a policy that several frameworks share. */
export type RateLimitRule<Req = NestRequest> = HttpRuleOptions<Req>;
