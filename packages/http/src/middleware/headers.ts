import { bindsTighter } from "@spillway/core/internal";
import type { HeaderSink } from "../host.ts";
import { type Dialect, retryAfterSeconds, type Shown } from "../response/dialects.ts";
import type { AppliedRule } from "../rules/applied-rule.ts";
import type { RequestContext } from "./request-context.ts";

/** Writes the headers of the request's whole stack, in every dialect that any part of it speaks. */
export function writeHeaders<Req>(context: RequestContext<Req>, sink: HeaderSink = context): void {
  const { stack } = context;
  if (stack.length === 1) write(sink, context.config.dialects, shownBy(context));
  else write(sink, dialectsOf(stack), tightestOfEachName(stack.flatMap(shownBy)));
}

function write(sink: HeaderSink, dialects: readonly Dialect[], shown: readonly Shown[]): void {
  if (shown.length === 0) return;
  let tightest = shown[0];
  for (let index = 1; index < shown.length; index++) {
    if (bindsTighter(shown[index].state, tightest.state)) tightest = shown[index];
  }
  for (let index = 0; index < dialects.length; index++) dialects[index](sink, tightest, shown);
  if (tightest.state.allowed) return;
  sink.setHeader("retry-after", `${retryAfterSeconds(tightest.state)}`);
  sink.setHeader("cache-control", "no-store");
}

function dialectsOf<Req>(stack: RequestContext<Req>[]): Dialect[] {
  return [...new Set(stack.flatMap(({ config }) => config.dialects))];
}

function shownBy<Req>({ applied, config }: RequestContext<Req>): readonly Shown[] {
  if (config.dialects.length === 0) return applied.filter(refuses) as Shown[];
  // Mostly all of them are, which spares a copy.
  return (applied.every(isAdvertised) ? applied : applied.filter(isAdvertised)) as readonly Shown[];
}

function refuses<Req>({ state }: AppliedRule<Req>): boolean {
  return state !== undefined && !state.shadow && !state.allowed;
}

function isAdvertised<Req>({ state, rule }: AppliedRule<Req>): boolean {
  return state !== undefined && !state.shadow && (rule.advertise || !state.allowed);
}

/** Stacked middlewares can have rules of one name, which a header may list only once. */
function tightestOfEachName(all: readonly Shown[]): Shown[] {
  const byName = new Map<string, Shown>();
  for (const shown of all) {
    const name = shown.state.name.toLowerCase();
    const other = byName.get(name);
    if (!other || bindsTighter(shown.state, other.state)) byName.set(name, shown);
  }
  return [...byName.values()];
}
