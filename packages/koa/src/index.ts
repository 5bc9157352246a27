import { checkObject, type Decision, readFunction } from "@spillway/core/internal";
import {
  checkIsOptions,
  type Extractors,
  extractors,
  Guard,
  type HttpLimiter,
  type HttpRuleOptions,
  keepingHeaders,
  type RequestDecision,
  type RulesOrOverload,
  SHARED_FIELDS,
  type SharedOptions,
  watchOf,
  wrongHost,
} from "@spillway/http/internal";
import type { Context, Middleware, Next, ParameterizedContext } from "koa";
import { koa } from "./host.ts";

export * from "@spillway/http";
export type { RequestDecision };

export const apiKey: Extractors<Context>["apiKey"] = extractors.apiKey;
export const user: Extractors<Context>["user"] = extractors.user;

declare module "koa" {
  interface DefaultState {
    /** The decision of the rate limits that this request has passed. */
    rateLimit: RequestDecision;
  }
}

/** One rule. `Req` is for a policy that several frameworks share. */
export type RateLimitRule<Req = Context> = HttpRuleOptions<Req>;
export type RateLimiter = HttpLimiter<Context>;

export type RateLimitOptions = RulesOrOverload<Context> &
  SharedOptions<Context> & {
    /**
     * Sets the refusal's body. The status and headers are already set.
     * @defaultValue an `application/problem+json` body
     */
    respond?: (ctx: Context, decision: Decision) => unknown;
  };

export type RateLimitMiddleware = Middleware & {
  /** Events, stats, and the tools to look up, reset or block a caller. */
  limiter: RateLimiter;
};

const USAGE = "app.use(rateLimit({ limit, window }))";

/** Koa's last resort for an error, wherever it was thrown, removes every header. */
const keepHeaders = keepingHeaders(koa, "onerror", (ctx: Context, error) => (error ? ctx : undefined));

/**
 * Rate limiting middleware for Koa 2 and 3.
 * @example
 * app.use(rateLimit({ limit: 100, window: "1m" }));
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  checkIsOptions("koa", options, USAGE);
  checkObject("", options);
  const respond = options.respond === undefined ? undefined : readFunction("respond", options.respond);
  const guard = new Guard(koa, {
    ...options,
    respond: respond && ((ctx, _, decision) => respond(ctx, decision)),
  });
  const policy = guard.addRules(options, SHARED_FIELDS);

  function rateLimit(ctx: ParameterizedContext, next: Next): Promise<unknown> | undefined {
    if (!ctx?.req || !ctx.state) throw wrongHost("koa", ctx, USAGE);
    keepHeaders(ctx);
    const admitted = guard.admit(policy, ctx, ctx);
    return typeof admitted === "boolean"
      ? proceed(admitted, ctx, next)
      : admitted.then((goOn) => proceed(goOn, ctx, next));
  }
  return Object.assign(rateLimit, { limiter: guard.limiter });
}

/** Koa writes nothing to a client that has left, so the end of its handlers is the only sign that the work is over. */
function proceed(goOn: boolean, ctx: ParameterizedContext, next: Next): Promise<unknown> | undefined {
  const watch = watchOf(ctx.res);
  if (!watch) return goOn ? next() : undefined;
  return Promise.resolve(goOn && next()).finally(() => {
    if (ctx.respond !== false) watch.handOver();
  });
}
