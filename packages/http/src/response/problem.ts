import type { Decision, RuleDecision } from "@spillway/core/internal";
import { retryAfterSeconds } from "./dialects.ts";

const TYPES = "https://iana.org/assignments/http-problem-types#";

interface Refusal {
  readonly body: string;
  readonly retryAfter: number;
}

/** The last refusal under a lone rule. A flood's nearly all read alike. */
let last: (Refusal & Pick<RuleDecision, "name" | "reason" | "limit">) | undefined;

export function statusOf({ reason }: Decision): number {
  return reason === "unavailable" || reason === "overloaded" ? 503 : 429;
}

/** A refusal's default body, and the seconds that it tells the client to wait. */
export function refusalOf(decision: Decision): Refusal {
  const binding = decision.rules.find(({ name, allowed }) => name === decision.rule && !allowed);
  const retryAfter = binding ? retryAfterSeconds(binding) : Math.ceil(decision.retryAfterMs / 1000);
  if (!binding || decision.rules.length > 1) return { body: problemOf(decision, retryAfter), retryAfter };
  const { name, reason, limit } = binding;
  if (last?.retryAfter !== retryAfter || last.name !== name || last.reason !== reason || last.limit !== limit)
    last = { name, reason, limit, retryAfter, body: problemOf(decision, retryAfter) };
  return last;
}

/** An RFC 9457 problem, of the types that the RateLimit headers draft defines. */
function problemOf(decision: Decision, retryAfter: number): string {
  const [type, title, detail] = explain(decision, `Try again in ${spellWait(retryAfter)}.`);
  return JSON.stringify({
    type: TYPES + type,
    title,
    status: statusOf(decision),
    detail,
    "violated-policies": decision.rules
      .filter((rule) => !rule.allowed && !rule.shadow)
      .map((rule) => rule.name),
  });
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** In the largest unit of which there are at least two, rounded up. `Retry-After` has the exact time. */
function spellWait(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  const count = Math.ceil(seconds / size);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

function explain({ reason, limit }: Decision, retry: string): [type: string, title: string, detail: string] {
  switch (reason) {
    case "unavailable":
      return [
        "temporary-reduced-capacity",
        "Temporary Reduced Capacity",
        `The rate limit cannot be checked. ${retry}`,
      ];
    case "overloaded":
      return [
        "temporary-reduced-capacity",
        "Temporary Reduced Capacity",
        `The server is overloaded. ${retry}`,
      ];
    case "blocked":
      return ["abnormal-usage-detected", "Abnormal Usage Detected", `This caller is blocked. ${retry}`];
    case "too-costly":
      return [
        "quota-exceeded",
        "Quota Exceeded",
        `This request costs more than the limit of ${limit}, so it can never fit.`,
      ];
    default:
      return ["quota-exceeded", "Quota Exceeded", `Too many requests. ${retry}`];
  }
}
