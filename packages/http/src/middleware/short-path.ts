// A shortcut past the steps of admit.ts, for the commonest request: it meets one plain rule, and passes. A server runs
// so much else between two requests that this code is never in the processor's cache, and every line of it counts.
import type { Check, Decision, RuleDecision } from "@spillway/core/internal";
import { NO_ADDRESS, type Peer } from "../address/clients.ts";
import { type HeaderSink, LOST_ADDRESS } from "../host.ts";
import { later, type MaybePromise } from "../maybe-promise.ts";
import type { Shown } from "../response/dialects.ts";
import { AppliedRule } from "../rules/applied-rule.ts";
import type { HttpRule } from "../rules/http-rule.ts";
import type { Policy } from "../rules/policy.ts";
import { act } from "./admit.ts";
import type { MiddlewareConfig } from "./config.ts";
import { RequestContext } from "./request-context.ts";
import { RequestOutcome, type Shortcut } from "./request-outcome.ts";

/** Gives undefined, having charged nothing, for a request that has to go the long way. */
export function admitPlain<Req>(
  config: MiddlewareConfig<Req>,
  policy: Policy<Req>,
  request: Req,
  response: unknown,
): MaybePromise<boolean> | undefined {
  const { host, clients, engine } = config;
  if (!policy.isPlain || config.hasStepsBeforeRules || host.method(request) === "OPTIONS") return undefined;
  const peer = clients.peer(request);
  const { address, key } = clients.find(request, peer);
  if (address === NO_ADDRESS || address === LOST_ADDRESS) return undefined;

  const plain = new PlainRequest(config, policy, request, response, peer, key);
  const decision = engine.decideOne(plain.check);
  return decision instanceof Promise ? later(decision, conclude, plain) : conclude(decision, plain);
}

function conclude<Req>(decision: Decision, plain: PlainRequest<Req>): MaybePromise<boolean> {
  const { config, rule, request, response } = plain;
  const { host, dialects } = config;
  const state = decision.rules[0];
  const justPasses = state?.allowed && !state.shadow && state.delayMs === 0;
  if (!justPasses || host.hasBegun(response)) return act(decision, plain.toUndecidedContext());

  plain.decision = decision;
  plain.state = state;
  host.setDecision(request, new RequestOutcome(plain));
  if (rule.advertise) for (let at = 0; at < dialects.length; at++) dialects[at](plain, plain, [plain]);
  return true;
}

/** What it takes to write the headers, and to make the request's context. */
class PlainRequest<Req> implements Shortcut<Req>, Shown, HeaderSink {
  readonly config: MiddlewareConfig<Req>;
  readonly policy: Policy<Req>;
  readonly request: Req;
  readonly response: unknown;
  /** The context may be made when the request has lost its socket. */
  readonly peer: Peer;
  readonly rule: HttpRule<Req>;
  readonly check: Check;
  readonly askedAt: number;
  decision!: Decision;
  state!: RuleDecision;

  constructor(
    config: MiddlewareConfig<Req>,
    policy: Policy<Req>,
    request: Req,
    response: unknown,
    peer: Peer,
    key: string,
  ) {
    this.config = config;
    this.policy = policy;
    this.request = request;
    this.response = response;
    this.peer = peer;
    this.rule = policy.rules[0];
    this.check = this.rule.core.check(this.rule.core.quota, key, 1);
    this.askedAt = config.engine.now();
  }

  setHeader(name: string, value: string): void {
    this.config.host.setHeader(this.response, name, value);
  }

  toContext(): RequestContext<Req> {
    const context = this.toUndecidedContext();
    context.record(this.decision);
    return context;
  }

  toUndecidedContext(): RequestContext<Req> {
    const { config, policy, request, response, peer } = this;
    const context = new RequestContext(config, policy, request, response, undefined, peer);
    const applied = new AppliedRule(this.rule, this.check, true);
    applied.askedAt = this.askedAt;
    context.applied = [applied];
    return context;
  }
}
