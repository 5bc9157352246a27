import type { IncomingMessage, ServerResponse } from "node:http";
import { checkObject } from "@spillway/core/internal";
import {
  checkIsOptions,
  type Extractors,
  extractors,
  Guard,
  type HttpLimiter,
  type HttpRuleOptions,
  type RequestDecision,
  type Respond,
  type RulesOrOverload,
  resume,
  SHARED_FIELDS,
  type SharedOptions,
  wrongHost,
} from "@spillway/http/internal";
import type { NextFunction, Request, Response } from "express";
import { useDictionary } from "./dictionary.ts";
import { express } from "./host.ts";

export * from "@spillway/http";
export type { RequestDecision };

export const apiKey: Extractors<Request>["apiKey"] = extractors.apiKey;
export const user: Extractors<Request>["user"] = extractors.user;

declare global {
  namespace Express {
    interface Request {
      /** The decision of the rate limits that this request has passed. */
      rateLimit: RequestDecision;
    }
  }
}

/** One rule. `Req` is for a policy that several frameworks share. */
export type RateLimitRule<Req = Request> = HttpRuleOptions<Req>;
export type RateLimiter = HttpLimiter<Request>;

export type RateLimitOptions = RulesOrOverload<Request> &
  SharedOptions<Request> & {
    /**
     * Sends the refusal. The status and headers are already set.
     * @defaultValue an `application/problem+json` body
     */
    respond?: Respond<Request, Response>;
  };

export interface RateLimitMiddleware {
  // Node's types, since Express would infer a route's `params` from its own and lose their names.
  (req: IncomingMessage, res: ServerResponse, next: NextFunction): void;
  /** Events, stats, and the tools to look up, reset or block a caller. */
  limiter: RateLimiter;
}

const USAGE = "app.use(rateLimit({ limit, window }))";

/**
 * Rate limiting middleware for Express 4 and 5.
 * @example
 * app.use(rateLimit({ limit: 100, window: "1m" }));
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  checkIsOptions("express", options, USAGE);
  checkObject("", options);
  const guard = new Guard(express, options);
  const policy = guard.addRules(options, SHARED_FIELDS);

  // Express catches what is thrown here, but Express 4 would not catch a rejection.
  function rateLimit(req: IncomingMessage, res: ServerResponse, next: NextFunction): void {
    if (typeof next !== "function" || !(req as Request).app) throw wrongHost("express", req, USAGE);
    useDictionary(req as Request);
    const admitted = guard.admit(policy, req as Request, res as Response);
    if (admitted === true) next();
    else if (admitted) resume(admitted, next);
  }
  return Object.assign(rateLimit, { limiter: guard.limiter });
}
