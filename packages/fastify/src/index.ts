import { checkFields, readChoice } from "@spillway/core/internal";
import {
  type Extractors,
  extractors,
  Guard,
  type HttpLimiter,
  type HttpRuleOptions,
  hasRules,
  joinLimiters,
  type RequestDecision,
  type Respond,
  type Rules,
  SHARED_FIELDS,
  type SharedOptions,
  wrongHost,
} from "@spillway/http/internal";
import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from "fastify";
import { addHooks, NO_RULES } from "./hooks.ts";
import { fastify } from "./host.ts";
import { HOOKS, type Hook, type RouteRateLimit } from "./options.ts";

export * from "@spillway/http";
export type { RequestDecision, RouteRateLimit };

export const apiKey: Extractors<FastifyRequest>["apiKey"] = extractors.apiKey;
export const user: Extractors<FastifyRequest>["user"] = extractors.user;

declare module "fastify" {
  interface FastifyInstance {
    /** Events, stats, and the tools to look up, reset or block a caller, over every registration so far. */
    rateLimiter: RateLimiter;
    /** One for each registration of the plugin in this scope, in order. */
    rateLimiters: RateLimiter[];
  }
  interface FastifyRequest {
    /** The decision of the rate limits that this request has passed. */
    rateLimit: RequestDecision;
  }
  interface FastifyContextConfig {
    /** This route's own rules, or `false` to exempt it. */
    rateLimit?: RouteRateLimit | false;
  }
}

/** One rule. `Req` is for a policy that several frameworks share. */
export type RateLimitRule<Req = FastifyRequest> = HttpRuleOptions<Req>;
export type RateLimiter = HttpLimiter<FastifyRequest>;

/** With no rules, the plugin limits only the routes that have a `config.rateLimit`. */
export type RateLimitOptions = (Rules<FastifyRequest> | { limit?: undefined; rules?: undefined }) &
  SharedOptions<FastifyRequest> & {
    /**
     * The stage at which requests are decided. Pick a later one for keys that need the body or authentication.
     * @defaultValue `"onRequest"`
     */
    hook?: Hook;
    /**
     * Sends the refusal. The status and headers are already set.
     * @defaultValue an `application/problem+json` body
     */
    respond?: Respond<FastifyRequest, FastifyReply>;
  };

const OWN_FIELDS = [...SHARED_FIELDS, "hook"];

async function plugin(app: FastifyInstance, options: RateLimitOptions): Promise<void> {
  if (typeof app?.addHook !== "function")
    throw wrongHost("fastify", app, "app.register(rateLimit, { limit, window }), as it is a plugin");
  if (!hasRules(options)) checkFields("", options, OWN_FIELDS);
  const stage = readChoice("hook", options.hook ?? "onRequest", HOOKS);
  const guard = new Guard(fastify, options);
  const policy = hasRules(options) ? guard.addRules(options as Rules<FastifyRequest>, OWN_FIELDS) : NO_RULES;
  addHooks(app, guard, policy, stage);

  if (!Object.hasOwn(app, "rateLimiters")) app.decorate("rateLimiters", []).decorate("rateLimiter");
  app.rateLimiters.push(guard.limiter);
  app.rateLimiter = joinLimiters(app.rateLimiters);
  if (!app.hasRequestDecorator("rateLimit")) app.decorateRequest("rateLimit");
  app.addHook("onClose", () => guard.limiter.close());
}

/**
 * Rate limiting plugin for Fastify 5.
 * @example
 * await app.register(rateLimit, { limit: 100, window: "1m" });
 */
export const rateLimit: FastifyPluginAsync<RateLimitOptions> = Object.assign(plugin, {
  // What fastify-plugin would set. Its `require` of a Node module fails in an ES module bundle.
  [Symbol.for("skip-override")]: true,
  [Symbol.for("fastify.display-name")]: "spillway",
  [Symbol.for("plugin-meta")]: { name: "spillway", fastify: "5.x" },
});
