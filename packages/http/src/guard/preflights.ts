// A browser sends no credentials with a preflight, so it is counted apart, at a cost of 1 and the rule's own limit.
// Anyone can send such a request to a handler that takes every method, though. So it also leaves a deposit of what
// an ordinary request would pay, which it gets back if CORS is what answers it.
import type { IncomingMessage, ServerResponse } from "node:http";
import onHeaders from "on-headers";
import { depositKey } from "../keys/key.ts";
import type { Charge } from "../rules/policy.ts";
import type { Passage } from "./passage.ts";

/** Of an OPTIONS request. A real preflight has no body. */
export function isPreflight({ headers }: IncomingMessage): boolean {
  const hasBody = headers["transfer-encoding"] !== undefined || Number(headers["content-length"]) > 0;
  return !hasBody && headers.origin !== undefined && headers["access-control-request-method"] !== undefined;
}

/** One for each rule that asks more of an ordinary request than of this preflight. */
export function depositsFor<Req>(charges: Charge<Req>[]): Charge<Req>[] {
  return charges.flatMap(({ rule, check, identified }) => {
    const quota = !identified && typeof rule.anonymous === "object" ? rule.anonymous : check.quota;
    const cost = typeof rule.cost === "number" ? Math.max(1, Math.min(rule.cost, quota.capacity)) : 1;
    if (quota.limit === Infinity || (quota === check.quota && cost === 1)) return [];
    return { rule, check: rule.core.check(quota, depositKey(check.key), cost), identified };
  });
}

export function returnDepositsIfCors<Req>(passage: Passage<Req>): void {
  const { raw, charges } = passage;
  onHeaders(raw, () => {
    if (!isCorsAnswer(raw)) return;
    for (const index of charges.keys()) passage.settle(index, 0);
    passage.writeHeaders(raw);
  });
}

/** Some apps put these headers on every response, so a body longer than "OK" is taken for a handler's. */
function isCorsAnswer(response: ServerResponse): boolean {
  const allows = (what: string): boolean => response.hasHeader(`access-control-allow-${what}`);
  return (allows("methods") || allows("headers")) && !(Number(response.getHeader("content-length")) > 2);
}
