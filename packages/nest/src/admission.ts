import type { Duplex } from "node:stream";
import {
  contextOf,
  exempt,
  type Guard,
  type HttpRule,
  Policy,
  SocketExchange,
} from "@spillway/http/internal";
import { BeforeGuards } from "./before-guards.ts";
import type { Sequel } from "./call.ts";
import { nest, type Reply, rawOf, rawResponseOf } from "./host.ts";
import type { NestRequest } from "./options.ts";
import { WithoutGuards } from "./without-guards.ts";

type Admitted = boolean | Promise<boolean>;

/** Nest tells nobody when a guard turns a message away. One that has not reached its handler by now never will. */
const TURNED_AWAY_AFTER_MS = 10_000;

/** Requests whose `skip` looked for the user before the guards had run, each with a way to ask again. */
export const skipsLater: WeakMap<NestRequest, () => unknown> = new WeakMap();

/** A call takes one of these two first, and `afterGuards` in either case. */
export interface Steps extends Sequel {
  /** Decides all rules now, where no guard is to follow. */
  atOnce(): Admitted;
  beforeGuards(): Admitted;
}

/** A request's or a message's way past its rules, in two steps with the handler's guards between them. */
export class Admission implements Steps {
  readonly #guard: Guard<NestRequest, Reply>;
  readonly #policy: Policy<NestRequest>;
  readonly #request: NestRequest;
  readonly #type: Reply["type"];
  readonly #response: object | undefined;
  readonly #undo: (() => void) | undefined;
  readonly #exchanges: SocketExchange[] = [];
  #isWatched = false;
  /** It has yet to take its turn at the overload gate, which it does after the guards. */
  #defersTurn = false;
  #first: BeforeGuards | undefined;
  // The aliases of one GraphQL field all ask.
  #before: Admitted | undefined;
  #after: Admitted | undefined;

  /** A message has no `response`. `undo` takes back the first step's charges, where other admissions share them. */
  constructor(
    guard: Guard<NestRequest, Reply>,
    policy: Policy<NestRequest>,
    request: NestRequest,
    type: Reply["type"],
    response?: object,
    undo?: () => void,
  ) {
    this.#guard = guard;
    this.#policy = policy;
    this.#request = request;
    this.#type = type;
    this.#response = response;
    this.#undo = undo;
  }

  atOnce(): Admitted {
    this.#before ??= this.#admit(this.#policy);
    return this.#before;
  }

  beforeGuards(): Admitted {
    // Nothing would free the slot of a message that a guard turns away, nor its place in flight.
    this.#defersTurn = this.#type === "ws" && this.#guard.capsInFlight && this.#policy !== exempt();
    const alwaysWaits = (rule: HttpRule<NestRequest>): boolean => rule.holdsSlot && !this.#response;
    const { rules } = this.#policy;
    if (this.#before || rules.every((rule) => rule.plain && !alwaysWaits(rule))) return this.atOnce();
    this.#first = new BeforeGuards(rules, alwaysWaits);
    this.#before = this.#admit(this.#first);
    return this.#before;
  }

  afterGuards(): Admitted {
    if (!this.#hasSecondStep() && !skipsLater.has(this.#request)) return true;
    this.#after ??= this.#admitWaiting();
    return this.#after;
  }

  /** In place of both steps, for what no handler takes, such as a request without a route. */
  async withoutGuards(): Promise<boolean> {
    const { rules } = this.#policy;
    await this.#admit(rules.every((rule) => rule.plain) ? this.#policy : new WithoutGuards(rules));
    // Only `skip` is left to ask. One that fails for want of a user exempts nothing.
    return Promise.resolve(this.afterGuards()).catch(() => true);
  }

  watch(): void {
    this.#isWatched = true;
    for (const exchange of this.#exchanges) exchange.setWaiting(false);
  }

  end(status: number): void {
    for (const exchange of this.#exchanges) exchange.finish(status);
  }

  #hasSecondStep(): boolean {
    return this.#defersTurn || Boolean(this.#first?.waiting.length);
  }

  /** A request is charged to all of its rules or to none, so a refusal or an exemption undoes the first step. */
  async #admitWaiting(): Promise<boolean> {
    const first = contextOf(nest, this.#request);
    const undoFirst = (): void => {
      for (const applied of first?.applied ?? []) if (!applied.rule.holdsSlot) first?.settle(applied, 0);
    };
    const undo = this.#undo ?? undoFirst;
    const skip = skipsLater.get(this.#request);
    if (await skip?.()) undo();
    else if (this.#hasSecondStep()) {
      this.#defersTurn = false;
      await this.#admit(new Policy(this.#first?.waiting ?? []), undo);
    }
    return true;
  }

  #admit(policy: Policy<NestRequest>, undo?: () => void): Admitted {
    const exchange = this.#response ? undefined : this.#openExchange();
    const raw = rawResponseOf(this.#request, this.#response);
    const reply: Reply = {
      type: this.#type,
      response: this.#response,
      raw,
      exchange,
      defersTurn: this.#defersTurn,
      onRefusal: undo,
    };
    const admitted = this.#guard.admit(policy, this.#request, reply);
    return admitted === true ? this.#goOn(exchange) : this.#conclude(admitted, exchange);
  }

  #goOn(exchange: SocketExchange | undefined): true {
    if (this.#isWatched) return true;
    if (exchange?.answered.isAwaited || exchange?.ended.isAwaited) exchange.setWaiting(true);
    return true;
  }

  async #conclude(admitted: Admitted, exchange: SocketExchange | undefined): Promise<boolean> {
    if (await admitted) return this.#goOn(exchange);
    exchange?.abandon();
    // It has been answered, or its client has left. Nest would answer again whatever a guard gave or threw.
    return new Promise(() => {});
  }

  #openExchange(): SocketExchange {
    const exchange = new SocketExchange(rawOf<{ socket?: Duplex }>(this.#request).socket);
    exchange.onStall(TURNED_AWAY_AFTER_MS, () => exchange.abandon());
    this.#exchanges.push(exchange);
    return exchange;
  }
}
