import { checkFields, listRules, show } from "@spillway/core/internal";
import { type HttpLimiter, limiterOf } from "./controls/limiter.ts";
import type { Host } from "./host.ts";
import type { MaybePromise } from "./maybe-promise.ts";
import { admit } from "./middleware/admit.ts";
import { type GuardOptions, type MiddlewareConfig, readConfig } from "./middleware/config.ts";
import { MadePerRequestCheck } from "./middleware/made-per-request.ts";
import { RequestContext } from "./middleware/request-context.ts";
import { contextOf } from "./middleware/request-outcome.ts";
import { admitPlain } from "./middleware/short-path.ts";
import { HTTP_RULE_FIELDS, hasRules, type Rules, type RulesOrOverload } from "./options.ts";
import { HttpRule } from "./rules/http-rule.ts";
import { Policy } from "./rules/policy.ts";

/** A rate limiting middleware for any host. An adapter makes one, adds its rules, and asks it about each request. */
export class Guard<Req, Res> {
  readonly limiter: HttpLimiter<Req>;
  readonly #config: MiddlewareConfig<Req>;
  readonly #madePerRequest = new MadePerRequestCheck();

  /** `options` has to go through `addRules` as well, which checks the names in it. */
  constructor(host: Host<Req, Res>, options: GuardOptions<Req, Res>) {
    this.#config = readConfig(host, options);
    this.limiter = limiterOf([this.#config]);
  }

  /** Whether a request takes one of the places that `overload.maxInFlight` allows. */
  get capsInFlight(): boolean {
    return this.#config.overload?.hasCap ?? false;
  }

  /** Compiles the rules that stand beside `ownFields`. `nameOf` names those that have no name. */
  addRules(
    options: RulesOrOverload<Req>,
    ownFields: readonly string[],
    path = "",
    nameOf?: (index: number, count: number) => string,
  ): Policy<Req> {
    const { engine, rules: known } = this.#config;
    if (path === "" && "overload" in options && !hasRules(options)) {
      checkFields(path, options, ownFields);
      return new Policy([]);
    }
    try {
      const rules = listRules(options as Rules<Req>, HTTP_RULE_FIELDS, ownFields, path).map(
        ({ rule, path }, index, all) => {
          const name = rule.name === undefined ? nameOf?.(index, all.length) : rule.name;
          return new HttpRule(engine, { ...rule, name }, path);
        },
      );
      const policy = new Policy(rules).check();
      known.push(...rules);
      this.#config.policies.push(policy);
      return policy;
    } catch (error) {
      // A middleware that fails to start gives back its rules' names, so that a corrected one can take them.
      if (path === "") engine.close();
      throw error;
    }
  }

  /**
   * Gives whether the request may go on; if not, it has been answered. It makes a promise only if it has to wait,
   * and whatever it throws or rejects with is an object.
   */
  admit(policy: Policy<Req>, request: Req, response: Res): boolean | Promise<boolean> {
    const config = this.#config;
    try {
      const earlier = contextOf(config.host, request);
      const mayBePlain = earlier === undefined && this.#madePerRequest.isDone;
      const admitted =
        (mayBePlain ? admitPlain(config, policy, request, response) : undefined) ??
        this.#admitFully(new RequestContext(config, policy, request, response, earlier));
      return typeof admitted === "boolean"
        ? admitted
        : (admitted.then(undefined, rethrow) as Promise<boolean>);
    } catch (error) {
      return rethrow(error);
    }
  }

  #admitFully(context: RequestContext<Req>): MaybePromise<boolean> {
    if (!this.#madePerRequest.isDone) this.#madePerRequest.see(context);
    return admit(context);
  }
}

/** For a host with callbacks: calls `next` if the request may go on, or with the error if its admission fails. */
export function resume(admitted: Promise<boolean>, next: (error?: Error) => void): void {
  admitted.then((goOn) => goOn && next(), next);
}

/** Express and Fastify would take a thrown `undefined`, and Express a thrown "route", as leave to go on. */
function rethrow(error: unknown): never {
  if (typeof error === "object" && error !== null) throw error;
  throw new Error(`A rate limit's function threw ${show(typeof error)} in place of an Error.`, {
    cause: error,
  });
}
