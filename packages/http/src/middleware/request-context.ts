import { type Decision, Outcome } from "@spillway/core/internal";
import type { Peer } from "../address/clients.ts";
import type { HeaderSink, SentResponse } from "../host.ts";
import { RequestView } from "../request-view.ts";
import type { AppliedRule } from "../rules/applied-rule.ts";
import type { Policy } from "../rules/policy.ts";
import type { MiddlewareConfig } from "./config.ts";

/** Stands in until the store has answered. */
const UNDECIDED: Decision = new Outcome([]);
const NONE: never[] = [];

/** One request on its way through one middleware: the view of it, its response, and what has been decided. */
export class RequestContext<Req> extends RequestView<Req, MiddlewareConfig<Req>> implements HeaderSink {
  readonly policy: Policy<Req>;
  readonly response: unknown;
  /** The contexts of the middlewares that have decided on this request, in order. They all hold the same list. */
  stack: RequestContext<Req>[];
  applied: readonly AppliedRule<Req>[] = NONE;
  /** This middleware's own decision. The handler sees those of the whole stack, merged. */
  decision: Decision = UNDECIDED;

  constructor(
    config: MiddlewareConfig<Req>,
    policy: Policy<Req>,
    request: Req,
    response: unknown,
    earlier: RequestContext<Req> | undefined,
    peer?: Peer,
  ) {
    super(config, request, earlier, false, peer);
    this.policy = policy;
    this.response = response;
    this.stack = earlier?.stack ?? NONE;
  }

  /** Takes the store's answer, and joins the stack. */
  record(decision: Decision): void {
    this.decision = decision;
    // The decision keeps the order of the rules, but leaves out those with nothing to say.
    for (let index = 0, next = 0; index < this.applied.length; index++) {
      const applied = this.applied[index];
      if (decision.rules[next]?.name === applied.rule.name) applied.state = decision.rules[next++];
    }
    if (this.stack.length === 0) this.stack = [this];
    else this.stack.push(this);
  }

  /** Replaces one rule's charge; 0 refunds it. Only the first call for a rule has any effect. */
  settle({ rule }: AppliedRule<Req>, cost: number): Promise<void> {
    const written = this.config.engine.settle(this.decision, { [rule.name]: cost });
    (this.host.getDecision(this.request) as Partial<Outcome> | undefined)?.sumUp?.();
    return written;
  }

  setHeader(name: string, value: string): void {
    this.host.setHeader(this.response, name, value);
  }

  hasBegun(): boolean {
    return this.host.hasBegun(this.response);
  }

  hasLeft(): boolean {
    return this.host.hasLeft(this.request, this.response);
  }

  /** Calls back once: with the response when it has been sent, or with nothing as soon as the client leaves. */
  onOutcome(listener: (sent: SentResponse | undefined) => void): void {
    const { onLeave, onEnd, onAnswer = onEnd } = this.host;
    onLeave(this.request, this.response, () => listener(undefined));
    onAnswer(this.request, this.response, (sent) => sent && listener(sent));
  }
}
