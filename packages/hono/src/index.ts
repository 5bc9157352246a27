import type { Decision } from "@spillway/core/internal";
import {
  checkIsOptions,
  type Extractors,
  extractors,
  type HttpLimiter,
  type HttpRuleOptions,
  type RequestDecision,
  type RulesOrOverload,
  type SharedOptions,
  WebExchange,
  watchOf,
  webGuard,
  wrongHost,
} from "@spillway/http/internal";
import type { Context, MiddlewareHandler, Next } from "hono";
import { honoHost, type Reply, runtimeOf } from "./host.ts";

export * from "@spillway/http";
export type { RequestDecision };

export const apiKey: Extractors<Context>["apiKey"] = extractors.apiKey;
export const user: Extractors<Context>["user"] = extractors.user;

declare module "hono" {
  interface ContextVariableMap {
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
     * Gives the address at the other end of the connection.
     * @defaultValue what Node, Bun or Deno say
     */
    address?(c: Context): string | null | undefined;
    /**
     * Gives the refusal. The status and headers are already set.
     * @defaultValue an `application/problem+json` body
     */
    respond?(c: Context, decision: Decision): Response | PromiseLike<Response>;
  };

export type RateLimitMiddleware = MiddlewareHandler & {
  /** Events, stats, and the tools to look up, reset or block a caller. */
  limiter: RateLimiter;
};

const USAGE = "app.use(rateLimit({ limit, window }))";

/** Registered, so that middlewares from the CommonJS and the ES module build stack. */
const EXCHANGE = Symbol.for("spillway.exchange");

/**
 * Rate limiting middleware for Hono 4 and 5.
 * @example
 * app.use(rateLimit({ limit: 100, window: "1m" }));
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  checkIsOptions("hono", options, USAGE);
  const { guard, policy } = webGuard(honoHost, options);

  function limit(c: Context, next: Next, outgoing: Reply["outgoing"], exchange?: WebExchange): Promise<void> {
    const reply: Reply = { c, outgoing, exchange, status: 0, refusal: undefined };
    const admitted = guard.admit(policy, c, reply);
    if (admitted === true && !(outgoing && watchOf(outgoing))) return next();
    return proceed(admitted, reply, next);
  }

  /** The first middleware puts the headers of them all on the response. */
  async function limitFirst(c: Context, next: Next): Promise<void> {
    const exchange = new WebExchange(c.req.raw);
    Reflect.set(c, EXCHANGE, exchange);
    try {
      await limit(c, next, undefined, exchange);
    } catch (error) {
      exchange.finish(500);
      throw error;
    }
    if (!c.finalized) return exchange.finish(500);
    const delivered = exchange.deliver(c.res);
    if (delivered === c.res) return;
    // Hono would copy the old response's headers over the new one's.
    c.res = undefined;
    c.res = delivered;
  }

  function rateLimit(c: Context, next: Next): Promise<void> {
    if (!c?.req?.raw) throw wrongHost("hono", c, USAGE);
    const { outgoing } = runtimeOf(c);
    if (outgoing) return limit(c, next, outgoing);
    const exchange: WebExchange | undefined = Reflect.get(c, EXCHANGE);
    return exchange ? limit(c, next, undefined, exchange) : limitFirst(c, next);
  }
  return Object.assign(rateLimit, { limiter: guard.limiter });
}

async function proceed(admitted: boolean | Promise<boolean>, reply: Reply, next: Next): Promise<void> {
  const { c, outgoing } = reply;
  if (await admitted) await next();
  else c.res = reply.refusal ?? c.body(null);
  // Nothing is streamed to a client that has left, so this is the only sign that the work is over.
  if (outgoing) watchOf(outgoing)?.handOver();
}
