import { warnOfFailure } from "@spillway/core/internal";
import { isConditionalRead, validatorMatched } from "../response/not-modified.ts";
import type { HttpRule } from "../rules/http-rule.ts";
import { writeHeaders } from "./headers.ts";
import type { RequestContext } from "./request-context.ts";

/** Sees to it that each provisional charge is refunded or kept. One whose client leaves is kept. */
export function settleByResponse<Req>(context: RequestContext<Req>): void {
  const provisional = context.applied.filter(({ check }) => check.provisional);
  const exempt = provisional.filter(({ rule, identified }) => rule.exemptsNotModified(identified));
  let unsettled = provisional;
  if (exempt.length > 0 && isConditionalRead(context)) {
    // This is the last moment when the headers can still show a refund.
    context.host.onBegin(context.request, context.response, (head) => {
      if (head.status !== 304 || !validatorMatched(context, head)) return;
      for (const applied of exempt) context.settle(applied, 0);
      unsettled = provisional.filter((applied) => !exempt.includes(applied));
      writeHeaders(context, head);
    });
  }
  context.onOutcome((sent) => {
    unsettled.forEach(async (applied) => {
      const applies = applied.onlyAs?.includes(context.host.method(context.request)) ?? true;
      const counts = !sent || (applies && (await isCounted(applied.rule, sent.status, context.request)));
      context.settle(applied, counts ? applied.check.cost : 0);
    });
  });
}

/** Rules whose `countIf` has failed. A request could make it fail at will, so each is reported once. */
const reported = new WeakSet<object>();

async function isCounted<Req>(rule: HttpRule<Req>, status: number, request: Req): Promise<boolean> {
  // The handler's own turn ends first, as it may go on to note something that `countIf` reads.
  await null;
  try {
    // Only a plain no earns a refund: a function that forgets to answer must not lift the limit.
    return (await rule.countIf?.(status, request)) !== false;
  } catch (error) {
    // The response has gone, so the framework's error handling has nothing left to answer.
    const message = `countIf of "${rule.name}" failed, so the request stays charged.`;
    if (!reported.has(rule)) warnOfFailure("COUNT_IF_FAILED", message, error);
    reported.add(rule);
    return true;
  }
}
