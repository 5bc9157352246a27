// A request's way through one middleware, from top to bottom. Each step hands on to the next in the same tick,
// unless it has to wait. The result is whether the request may go on; if not, it has been answered.
import { CancellableSleep, type Decision, Outcome } from "@spillway/core/internal";
import { andThen, later, type MaybePromise } from "../maybe-promise.ts";
import type { AppliedRule } from "../rules/applied-rule.ts";
import { withoutRepeats } from "./charge-once.ts";
import { writeHeaders } from "./headers.ts";
import { noteKey } from "./key-warnings.ts";
import { withLateMethods } from "./late-methods.ts";
import { awaitTurn, type Turn } from "./overload.ts";
import { asDeposit, asPreflight, settleDeposits } from "./preflights.ts";
import { settleByResponse } from "./refunds.ts";
import { refuse } from "./refuse.ts";
import { RequestContext } from "./request-context.ts";
import { RequestOutcome } from "./request-outcome.ts";
import { releaseWhenDone } from "./slots.ts";

type Admitted = MaybePromise<boolean>;

/** What nginx logs for a client that left before its answer. Nobody receives it. */
const CLIENT_CLOSED_REQUEST = 499;

export function admit<Req>(context: RequestContext<Req>): Admitted {
  const { skip, hasStepsBeforeRules } = context.config;
  if (!hasStepsBeforeRules) return applyRules(context);
  return andThen(context.isOnAllowList() || skip?.(context.request), enter, context);
}

/** No rule has been asked yet, so a request that is held or turned away here is charged to none. */
function enter<Req>(isExempt: boolean | undefined, context: RequestContext<Req>): Admitted {
  if (isExempt) return decide([], context);
  const { overload } = context.config;
  return overload ? andThen(awaitTurn(overload, context), takeTurn, context) : applyRules(context);
}

function takeTurn<Req>(turn: Turn, context: RequestContext<Req>): Admitted {
  if (turn === "start") return applyRules(context);
  return turn === "gone" ? drop(context) : refuse(turn, context);
}

function applyRules<Req>(context: RequestContext<Req>): Admitted {
  const applied = context.policy.apply(context);
  return Array.isArray(applied) ? decideByMethod(applied, context) : later(applied, decideByMethod, context);
}

function decideByMethod<Req>(applied: AppliedRule<Req>[], context: RequestContext<Req>): Admitted {
  if (context.method === "POST") return andThen(withLateMethods(applied, context), decide, context);
  return context.isPreflight() ? decidePreflight(applied, context) : decide(applied, context);
}

async function decidePreflight<Req>(
  ordinary: AppliedRule<Req>[],
  context: RequestContext<Req>,
): Promise<boolean> {
  if (!(await decide(ordinary.map(asPreflight), context))) return false;
  const deposits = ordinary.flatMap(asDeposit);
  if (deposits.length === 0) return true;
  const { config, policy, request, response } = context;
  return decide(deposits, new RequestContext(config, policy, request, response, context));
}

function decide<Req>(wanted: AppliedRule<Req>[], context: RequestContext<Req>): Admitted {
  const applied = context.stack.length === 0 ? wanted : withoutRepeats(wanted, context);
  if (applied.length === 0) return act(new Outcome([]), context);
  // It could be anyone, such as a caller who is blocked.
  if (context.lacksAddress && applied.some(isEnforced)) return drop(context);
  const { engine } = context.config;
  // Taken first: a later time would push a reset that falls on the second into the next one.
  const askedAt = engine.now();
  for (let index = 0; index < applied.length; index++) {
    applied[index].askedAt = askedAt;
    noteKey(applied[index], context);
  }
  context.applied = applied;
  const decision = engine.decide(applied.length === 1 ? [applied[0].check] : applied.map(checkOf));
  return decision instanceof Promise ? later(decision, act, context) : act(decision, context);
}

function isEnforced<Req>({ check }: AppliedRule<Req>): boolean {
  return !check.quota.shadow;
}

function checkOf<Req>({ check }: AppliedRule<Req>) {
  return check;
}

/** Acts on the store's answer: shows it to the handler and in the headers, then passes or refuses the request. */
export function act<Req>(decision: Decision, context: RequestContext<Req>): Admitted {
  context.record(decision);
  const merged = new RequestOutcome(context);
  context.host.setDecision(context.request, merged);
  // Something else, such as a timeout, can have answered while the store was deciding.
  const answered = context.hasBegun();
  if (!answered) writeHeaders(context);
  if (decision.allowed) return pass(context);
  return answered ? false : refuse(merged, context);
}

function pass<Req>(context: RequestContext<Req>): Admitted {
  const { applied, decision } = context;
  let provisional = false;
  let holdsSlot = false;
  let needsClient = decision.delayMs > 0;
  for (let index = 0; index < applied.length; index++) {
    const { rule, check, state } = applied[index];
    if (state === undefined) continue;
    provisional ||= check.provisional === true;
    holdsSlot ||= rule.holdsSlot;
    needsClient ||= rule.holdsSlot && !check.quota.shadow;
  }
  if (provisional) (context.isPreflight() ? settleDeposits : settleByResponse)(context);
  if (holdsSlot) releaseWhenDone(context);
  if (needsClient && context.hasLeft()) return drop(context);
  return decision.delayMs > 0 ? delay(context) : true;
}

async function delay<Req>(context: RequestContext<Req>): Promise<boolean> {
  const wait = new CancellableSleep();
  let answered = false;
  context.onOutcome((sent) => {
    answered = sent !== undefined;
    wait.cancel();
  });
  await wait.sleep(context.decision.delayMs);
  if (answered) return false;
  return context.hasLeft() ? drop(context) : true;
}

/** Ends a request whose client has gone. It is answered all the same, so that all who wait for its end hear of it. */
function drop<Req>(context: RequestContext<Req>): false {
  if (context.hasBegun()) return false;
  context.host.setStatus(context.response, CLIENT_CLOSED_REQUEST);
  context.host.send(context.response, "");
  return false;
}
