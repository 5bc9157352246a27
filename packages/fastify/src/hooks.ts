import { exempt, type Guard, keepingHeaders, Policy, resume } from "@spillway/http/internal";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { fastify } from "./host.ts";
import { HOOKS, type Hook } from "./options.ts";
import { configOf } from "./route-config.ts";
import { RoutePlans } from "./route-plans.ts";

type FastifyGuard = Guard<FastifyRequest, FastifyReply>;
type PolicyOf = (request: FastifyRequest) => Policy<FastifyRequest> | undefined;
type Done = (error?: Error) => void;

export const NO_RULES: Policy<FastifyRequest> = new Policy([]);

/** Puts the plugin's rules at its stage, and each route's rules with them or at the route's own stage. */
export function addHooks(
  app: FastifyInstance,
  guard: FastifyGuard,
  policy: Policy<FastifyRequest>,
  stage: Hook,
): void {
  const plans = new RoutePlans(guard, policy);
  /** Where the plugin is registered more than once, a route's own rules belong to the last. */
  const owns = (scope: FastifyInstance): boolean => scope.rateLimiters.at(-1) === guard.limiter;
  const hasOwnHook = Symbol("spillway.hooked");

  app.addHook(
    stage as "onRequest",
    hookOf(guard, stage, (request) => {
      const config = configOf(request);
      const own = config.rateLimit;
      if (own === undefined) return policy;
      if (own === false) return exempt();
      if (owns(request.server)) return plans.of(config, own).together;
      return own.inherit === false ? NO_RULES : policy;
    }),
  );

  // Compiling a route as it is declared makes its bad options fail at start-up.
  app.addHook("onRoute", function (route) {
    const own = route.config?.rateLimit;
    if (own === undefined || own === false || !owns(this)) return;
    const { apart } = plans.of({ method: route.method, url: route.url }, own);
    if (!apart) return;
    const last = hookOf(guard, apart.hook, (request) => (owns(request.server) ? apart.policy : undefined));
    Object.assign(route, {
      [apart.hook]: [route[apart.hook] ?? [], last].flat(),
      config: { ...route.config, [hasOwnHook]: true },
    });
  });

  // Routes declared before the plugin has loaded can take no more hooks, so the app's have to serve them.
  if (app.printRoutes() === "(empty tree)") return;
  for (const hook of HOOKS) {
    app.addHook(
      hook as "onRequest",
      hookOf(guard, hook, (request) => {
        const config = configOf(request);
        if (!config.rateLimit || hasOwnHook in config || !owns(request.server)) return undefined;
        const { apart } = plans.of(config, config.rateLimit);
        return apart?.hook === hook ? apart.policy : undefined;
      }),
    );
  }
}

/** A hijacked reply loses what `reply.header` set. */
const keepHeaders = keepingHeaders(fastify, "hijack", (reply: FastifyReply) => reply.request);

function hookOf(guard: FastifyGuard, stage: Hook, policyOf: PolicyOf) {
  function rateLimit(request: FastifyRequest, reply: FastifyReply, done: Done): void {
    const policy = policyOf(request);
    keepHeaders(reply);
    const admitted = policy ? guard.admit(policy, request, reply) : true;
    if (admitted === true) done();
    else if (admitted) resume(admitted, done);
  }
  const withPayload = (request: FastifyRequest, reply: FastifyReply, _payload: unknown, done: Done): void =>
    rateLimit(request, reply, done);
  return (stage === "preParsing" ? withPayload : rateLimit) as typeof rateLimit;
}
