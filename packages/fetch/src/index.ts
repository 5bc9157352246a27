import { type Decision, readFunction } from "@spillway/core/internal";
import {
  checkIsOptions,
  checkNeedsNoRouter,
  type Extractors,
  extractors,
  type HttpLimiter,
  type HttpRuleOptions,
  type RequestDecision,
  type RulesOrOverload,
  type SharedOptions,
  webGuard,
  wrongHost,
} from "@spillway/http/internal";
import { callOf, enter, statusOfThrown } from "./call.ts";
import { fetchHost } from "./host.ts";

export * from "@spillway/http";
export type { RequestDecision };

export const apiKey: Extractors<Request>["apiKey"] = extractors.apiKey;
export const user: Extractors<Request>["user"] = extractors.user;

/** One rule. `Req` is for a policy that several frameworks share. */
export type RateLimitRule<Req = Request> = HttpRuleOptions<Req>;
export type RateLimiter = HttpLimiter<Request>;

export type RateLimitOptions = RulesOrOverload<Request> &
  SharedOptions<Request> & {
    /**
     * Gives the address at the other end of the connection. It gets the handler's arguments.
     * @defaultValue what Bun, Deno or SvelteKit pass beside the request
     */
    address?(request: Request, ...rest: unknown[]): string | null | undefined;
    /**
     * Gives the refusal. It gets the limit's headers, and the refusal's status in place of 200.
     * @defaultValue an `application/problem+json` body
     */
    respond?(request: Request, decision: Decision): Response | PromiseLike<Response>;
  };

/** What a handler takes first: the request, or an event that holds it. */
type Input = Request | { request: Request };

export interface RateLimit {
  /** Gives a handler that calls `handler`, with all of its arguments, only for requests within the limit. */
  wrap<
    First extends Input = Request,
    Rest extends unknown[] = [],
    Result extends Response | undefined = Response,
  >(
    handler: (first: First, ...rest: Rest) => Result | PromiseLike<Result>,
  ): (first: First, ...rest: Rest) => Promise<Result | Response>;
  /** The decision of the rate limits that this request has passed. */
  decisionOf(request: Request): RequestDecision;
  /** Events, stats, and the tools to look up, reset or block a caller. */
  limiter: RateLimiter;
}

const USAGE = "rateLimit({ limit, window }).wrap(handler)";

/**
 * Rate limiting for any handler from `Request` to `Response`: Next.js routes, Bun, Deno and SvelteKit.
 * @example
 * export const POST = rateLimit({ limit: 100, window: "1m", trustProxy: 1 }).wrap(handler);
 */
export function rateLimit(options: RateLimitOptions): RateLimit {
  checkIsOptions("fetch", options, USAGE);
  const { guard, policy } = webGuard(fetchHost, options);
  checkNeedsNoRouter(policy, guard.limiter);

  const wrap: RateLimit["wrap"] = (handler) => {
    readFunction("handler", handler);
    return async function limited(this: unknown, first, ...rest) {
      const [request, ...others] = argumentsOf(first, rest);
      const call = enter(request, others, limited);
      const isOutermost = call.owner === limited;
      try {
        const admitted = guard.admit(policy, request, call);
        const goOn = typeof admitted === "boolean" ? admitted : await admitted;
        const response = goOn ? await handler.call(this, first, ...rest) : (call.refusal as Response);
        return isOutermost ? call.deliver(response) : response;
      } catch (error) {
        if (!isOutermost) throw error;
        if (error instanceof Response) throw call.deliver(error);
        call.finish(statusOfThrown(error));
        throw error;
      }
    };
  };

  // A function, so that a framework which takes it for middleware hears what to do.
  function misplaced(first: unknown): never {
    throw wrongHost("fetch", first, USAGE);
  }
  return Object.assign(misplaced, { wrap, decisionOf, limiter: guard.limiter });
}

/** The request, and then whatever came with it. */
function argumentsOf(first: Input, rest: unknown[]): [Request, ...unknown[]] {
  if (isRequest(first)) return [first, ...rest];
  if (isRequest(first?.request)) return [first.request, first, ...rest];
  throw wrongHost("fetch", first, USAGE);
}

/** By shape, as frameworks bring `Request` classes of their own. */
function isRequest(value: unknown): value is Request {
  return typeof (value as Request | undefined)?.arrayBuffer === "function" && "headers" in (value as Request);
}

function decisionOf(request: Request): RequestDecision {
  const decision = callOf(request)?.decision;
  if (decision) return decision;
  throw new TypeError(
    "This request has passed no rate limit. Give decisionOf the one that wrap() passed on.",
  );
}
