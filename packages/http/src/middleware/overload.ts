// A request's way through the overload gate, which comes before every rule.
import type { Decision } from "@spillway/core/internal";
import { andThen, type MaybePromise } from "../maybe-promise.ts";
import type { Progress } from "../overload/gate.ts";
import type { Overload } from "../overload/overload.ts";
import type { Queued } from "../overload/queue.ts";
import { exempt } from "../rules/policy.ts";
import { writeHeaders } from "./headers.ts";
import type { RequestContext } from "./request-context.ts";
import { RequestOutcome } from "./request-outcome.ts";
import { whenWorkEnds } from "./slots.ts";

/** The request may start; or its client has left, or something else has answered; or this decision sheds it. */
export type Turn = "start" | "gone" | Decision;

const RETRY_AFTER_S = 1;
/** How long a request whose client has left or stalled stays in flight. It is a concurrency rule's default `ttl`. */
const IN_FLIGHT_TTL_MS = 30_000;

export function awaitTurn<Req>(overload: Overload<Req>, context: RequestContext<Req>): MaybePromise<Turn> {
  if (needsNoTurn(context)) return "start";
  if (overload.isProven && overload.gate.tryStart()) return start(overload, context);
  return classifyAndWait(overload, context);
}

/** One middleware can meet a request twice, as in Nest before and after the guards. It waits only once. */
function needsNoTurn<Req>({ config, host, policy, response, stack }: RequestContext<Req>): boolean {
  for (let index = 0; index < stack.length; index++)
    if (stack[index].config === config && !host.leavesTurnToAnother?.(stack[index].response)) return true;
  return policy === exempt<Req>() || host.leavesTurnToAnother?.(response) === true;
}

function classifyAndWait<Req>(overload: Overload<Req>, context: RequestContext<Req>): MaybePromise<Turn> {
  return andThen(overload.classify(context), (queued) =>
    overload.gate.tryStart() ? start(overload, context) : wait(queued, overload, context),
  );
}

function wait<Req>(queued: Queued, overload: Overload<Req>, context: RequestContext<Req>): Promise<Turn> {
  const { host, request, response } = context;
  // The gate calls from its own loop. Whatever can throw or call the app waits until the request's promise runs.
  return new Promise<() => Turn>((resolve) => {
    const withdraw = overload.gate.wait({
      key: queued.key,
      priority: queued.priority,
      connection: host.connection?.(request),
      start(progress) {
        const isWanted = !isGone(context);
        if (isWanted) report(progress, context);
        resolve(() => (isWanted ? start(overload, context) : "gone"));
        return isWanted;
      },
      shed: (waitedMs) => resolve(() => (isGone(context) ? "gone" : shed(queued, waitedMs, context))),
    });
    if (overload.watchesClients) host.onLeave(request, response, () => withdraw() && resolve(() => "gone"));
  }).then((conclude) => conclude());
}

function report<Req>({ begin, end }: Progress, { host, request, response }: RequestContext<Req>): void {
  const { onBegin, onEnd, onAnswer = onEnd } = host;
  onBegin(request, response, begin);
  onAnswer(request, response, end);
}

function isGone<Req>(context: RequestContext<Req>): boolean {
  return context.hasBegun() || context.hasLeft();
}

function start<Req>(overload: Overload<Req>, context: RequestContext<Req>): Turn {
  if (overload.hasCap) countInFlight(overload, context);
  return "start";
}

/** A request is in flight until it begins to answer, so that a stream which stays open holds no place. */
function countInFlight<Req>({ gate }: Overload<Req>, context: RequestContext<Req>): void {
  const { host, request, response } = context;
  let isInFlight = true;
  const finish = (): void => {
    if (isInFlight) gate.finish();
    isInFlight = false;
  };
  host.onBegin(request, response, finish);
  host.onAnswer?.(request, response, finish);
  whenWorkEnds(context, IN_FLIGHT_TTL_MS, finish);
  host.onStall?.(request, response, IN_FLIGHT_TTL_MS, finish);
}

function shed<Req>({ key, priority }: Queued, waitedMs: number, context: RequestContext<Req>): Decision {
  // The process is at fault, so middleware that came earlier gives back what it charged.
  for (const earlier of context.stack)
    for (const applied of earlier.applied)
      if (!applied.rule.holdsSlot) earlier.settle(applied, 0).catch(() => {});
  context.record(context.decision);
  const decision = new RequestOutcome(context);
  decision.allowed = false;
  decision.reason = "overloaded";
  decision.rule = "";
  decision.retryAfterMs = RETRY_AFTER_S * 1000;
  context.host.setDecision(context.request, decision);
  writeHeaders(context);
  context.setHeader("retry-after", `${RETRY_AFTER_S}`);
  context.setHeader("cache-control", "no-store");
  context.config.engine.announceShed({ key, priority, waitedMs, decision });
  return decision;
}
