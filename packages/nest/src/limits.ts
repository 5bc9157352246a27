import type { CanActivate, ExecutionContext } from "@nestjs/common";
import type { ApplicationConfig, HttpAdapterHost, ModulesContainer } from "@nestjs/core";
import { checkFields, checkObject, type Decision, readFunction } from "@spillway/core/internal";
import { useDictionary } from "@spillway/express/internal";
import {
  exempt,
  Guard,
  type HttpLimiter,
  hasRules,
  type Policy,
  type Rules,
  SHARED_FIELDS,
} from "@spillway/http/internal";
import { Admission, type Steps, skipsLater } from "./admission.ts";
import { waits, withoutUser } from "./before-guards.ts";
import { type CallContext, callOf, inTurn, joinCall } from "./call.ts";
import { limitEndpoints } from "./endpoint/drivers.ts";
import { visitOf } from "./endpoint/visits.ts";
import {
  checkReferences,
  claimFields,
  claimSchemas,
  type FieldLimits,
  limitFields,
  runsForFields,
} from "./fields.ts";
import { GraphqlRequest } from "./graphql-request.ts";
import { claimServer, enhance, findHandlers, type Handler, isGuarded } from "./handlers.ts";
import { nest, type Reply, wrapsRaw } from "./host.ts";
import { carrierOf, gatewayMessage, operationMessage, resolverCallOf, resolverMessage } from "./messages.ts";
import type { NestRequest, RateLimitOptions } from "./options.ts";
import { NO_RULES, type Plan, Plans } from "./plans.ts";
import { exceptionFor } from "./refusal.ts";

/** A GraphQL context need not hold the response, and Fastify's request does not lead to it. */
const REPLY = Symbol("spillway.reply");

/** The limits of one `forRoot`. They are the first guard of every handler. */
export class Limits implements CanActivate {
  readonly limiter: HttpLimiter<NestRequest>;
  readonly #guard: Guard<NestRequest, Reply>;
  readonly #global: Policy<NestRequest>;
  readonly #plans: Plans;
  readonly #platform: HttpAdapterHost;
  readonly #config: ApplicationConfig;
  readonly #modules: ModulesContainer;
  /** The handlers that a `@RateLimit` gives rules. */
  readonly #decorated: Handler[];
  readonly #resolvers: Handler[];
  /** With `forRoot` imported twice, only the first has them, and guards the gateways. */
  readonly #fields: FieldLimits | undefined;
  readonly #graphqlRequests = new WeakMap<NestRequest, GraphqlRequest>();

  constructor(
    options: RateLimitOptions,
    modules: ModulesContainer,
    platform: HttpAdapterHost,
    config: ApplicationConfig,
  ) {
    const isFirst = !config.getGlobalGuards().some(isLimits);
    checkObject("", options);
    if (!hasRules(options)) checkFields("", options, SHARED_FIELDS);
    this.#guard = new Guard(nest, { ...options, skip: readSkip(options), respond: readRespond(options) });
    this.#global = hasRules(options)
      ? this.#guard.addRules(options as Rules<NestRequest>, SHARED_FIELDS)
      : NO_RULES;
    this.#plans = new Plans(this.#guard, this.#global, isFirst);
    this.#platform = platform;
    this.#config = config;
    this.#modules = modules;
    const handlers = findHandlers(modules);
    this.#resolvers = handlers.filter(({ kind }) => kind && kind !== "route" && kind !== "gateway");
    this.limiter = this.#guard.limiter;
    for (const handler of handlers) {
      this.#plans.prepare(handler);
      if (isFirst) enhance(handler, this);
    }
    this.#decorated = handlers.filter(
      ({ kind, owner, method }) => kind && this.#plans.of(owner, method).own.rules.length > 0,
    );
    if (isFirst) this.#fields = this.#limitFields(handlers.filter(({ kind }) => kind === "field"));
    // As an APP_GUARD, the limits would come after the root module's own, such as its authentication.
    config.addGlobalGuard(this);
  }

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    if (callOf(context)?.limits.includes(this)) return true;
    const admissions = this.#admissionsOf(context, this.#planOf(context));
    joinCall(context, this, admissions);
    return inTurn(admissions, isGuarded(context, this.#hasGlobalGuards()) ? beforeGuards : atOnce);
  }

  onModuleInit(): void {
    checkReferences(this.#decorated, this.#modules);
    const adapter = this.#platform.httpAdapter;
    if (!adapter) return;
    // A request without a route reaches no guard. Nest adds its handler for those right after this hook.
    const { setNotFoundHandler } = adapter;
    adapter.setNotFoundHandler = (notFound: (...parts: unknown[]) => unknown, prefix) => {
      const limited = async (request: NestRequest, response: object, ...rest: unknown[]) => {
        await new Admission(this.#guard, this.#global, request, "http", response).withoutGuards();
        return notFound(request, response, ...rest);
      };
      return setNotFoundHandler.call(adapter, limited, prefix);
    };
    const all = this.#config.getGlobalGuards().filter(isLimits);
    if (all[0] === this) {
      limitEndpoints(this.#modules, adapter, this.#resolvers, async (request, response) => {
        const subject = response ? request : operationMessage(request);
        for (const limits of all) await limits.#admitUnguarded(subject, response);
      });
    }
    if (this.#resolvers.length === 0) return;
    adapter.getInstance().addHook?.("onRequest", (request: object, reply: object, done: () => void) => {
      Reflect.set(request, REPLY, reply);
      done();
    });
  }

  onApplicationBootstrap(): void {
    if (!this.#fields) return;
    claimSchemas(this.#modules, this.#fields);
    const server = this.#platform.httpAdapter?.getHttpServer();
    if (server) claimServer(server, this);
  }

  onApplicationShutdown(): Promise<void> {
    return this.limiter.close();
  }

  #limitFields(fields: Handler[]): FieldLimits {
    // A class can inherit its decorator, which then has not seen these methods.
    claimFields(this.#decorated);
    let leavesToGuards: boolean | undefined;
    return limitFields(fields, (context) => {
      // As a guard, a rule can wait for the guard that finds its user.
      leavesToGuards ??= runsForFields(this.#modules, "guards");
      if (leavesToGuards) return true;
      const admissions = this.#admissionsOfField(context, this.#planOf(context));
      joinCall(context, this, admissions);
      return inTurn(admissions, atOnce);
    });
  }

  #planOf(context: CallContext): Plan {
    return this.#plans.of(context.getClass(), context.getHandler());
  }

  #admissionsOf(context: ExecutionContext, plan: Plan): Steps[] {
    switch (context.getType<string>()) {
      case "http": {
        const request = context.getArgByIndex(0);
        if (!wrapsRaw(request)) useDictionary(request);
        return [new Admission(this.#guard, plan.all, request, "http", context.getArgByIndex(1))];
      }
      case "ws":
        return [new Admission(this.#guard, plan.all, gatewayMessage(context, this.#app()), "ws")];
      case "graphql":
        return this.#admissionsOfField(context, plan);
      default:
        return [];
    }
  }

  /** A query can name a field many times. The global rules count the request, and a resolver's own each call. */
  #admissionsOfField(context: CallContext, { global, own, all }: Plan): Steps[] {
    const call = resolverCallOf(context);
    const request = carrierOf(call, this.#app());
    const response = responseOf(request);
    const isRoot = !call.info.path.prev;
    if (isRoot) visitOf(call.context, call.info)?.noteGuarded(call.info);
    const ofCall = (policy: Policy<NestRequest>): Admission[] =>
      policy.rules.length > 0
        ? [new Admission(this.#guard, policy, resolverMessage(call, request), "graphql")]
        : [];
    // Over a WebSocket, one request carries any number of operations.
    if (!response) return ofCall(isRoot ? all : own);
    const hasOptedOut = global === exempt() || (global.rules.length === 0 && this.#global.rules.length > 0);
    if (!isRoot || hasOptedOut) return ofCall(own);
    const field = `${call.info.parentType.name}.${call.info.fieldName}`;
    return [this.#graphqlRequestOf(request, response).stepsOf(field, global), ...ofCall(own)];
  }

  /** For what no guard will see, such as introspection. Throws a refusal. */
  async #admitUnguarded(request: NestRequest, response: object | undefined): Promise<void> {
    if (response) return this.#graphqlRequestOf(request, response).admitUnguarded(this.#global);
    const admission = new Admission(this.#guard, this.#global, request, "graphql");
    await admission.withoutGuards();
    admission.end(200);
  }

  #graphqlRequestOf(request: NestRequest, response: object): GraphqlRequest {
    const known = this.#graphqlRequests.get(request) ?? new GraphqlRequest(this.#guard, request, response);
    this.#graphqlRequests.set(request, known);
    return known;
  }

  #hasGlobalGuards(): boolean {
    return (
      !this.#config.getGlobalGuards().every(isLimits) || this.#config.getGlobalRequestGuards().length > 0
    );
  }

  #app(): unknown {
    return this.#platform.httpAdapter?.getInstance();
  }
}

const isLimits = (guard: object): guard is Limits => guard instanceof Limits;
const beforeGuards = (admission: Steps) => admission.beforeGuards();
const atOnce = (admission: Steps) => admission.atOnce();

/** A WebSocket has none, though Mercurius takes its handshake through a route, where it gets a reply. */
function responseOf(request: NestRequest & { res?: object; ws?: unknown }): object | undefined {
  return request.res ?? (request.ws ? undefined : Reflect.get(request, REPLY));
}

function readSkip(options: RateLimitOptions): RateLimitOptions["skip"] {
  if (options.skip === undefined) return undefined;
  const skip = readFunction("skip", options.skip);
  return async (request) => {
    const exempt = await withoutUser(request, () => skip(request));
    if (!waits(exempt)) return exempt;
    skipsLater.set(request, () => skip(request));
    return false;
  };
}

function readRespond(options: RateLimitOptions) {
  const respond = options.respond === undefined ? undefined : readFunction("respond", options.respond);
  return (request: NestRequest, reply: Reply, decision: Decision): unknown => {
    reply.onRefusal?.();
    if (reply.type !== "http") throw exceptionFor(reply, decision);
    if (respond) return respond(request, reply.response, decision);
    nest.setHeader(reply, "content-type", "application/problem+json");
    throw exceptionFor(reply, decision);
  };
}
