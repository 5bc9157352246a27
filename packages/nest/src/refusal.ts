import { createRequire } from "node:module";
// As a whole, since naming an export that Nest 10 lacks would fail before `checkNestVersion` could say why.
import * as common from "@nestjs/common";
import { ConfigError, type Decision } from "@spillway/core/internal";
import { refusalOf, statusOf } from "@spillway/http/internal";
import type { Reply } from "./host.ts";

/** A route's refusal, on its way through the exception filters. Its response is an RFC 9457 problem. */
export class RateLimitException extends common.HttpException {
  readonly decision: Decision;

  constructor(decision: Decision) {
    const problem = JSON.parse(refusalOf(decision).body);
    super(problem, statusOf(decision));
    this.message = problem.detail;
    this.decision = decision;
  }
}

export function checkNestVersion(): void {
  if ("IntrinsicException" in common) return;
  const message =
    'spillway/nest needs Nest 11 or later. Upgrade Nest, or give app.use a limit from "spillway/node".';
  throw new ConfigError("WRONG_FRAMEWORK", "import", "spillway/nest", message);
}

/** GraphQL and gateways would each report an `HttpException` to the client as an internal error. */
export function exceptionFor({ type }: Reply, decision: Decision): Error {
  if (type === "http") return new RateLimitException(decision);
  const { body, retryAfter } = refusalOf(decision);
  const message: string = JSON.parse(body).detail;
  const code = statusOf(decision) === 429 ? "TOO_MANY_REQUESTS" : "SERVICE_UNAVAILABLE";
  if (type === "graphql") {
    // Yoga would answer a refused subscription with a 500. Clients are not shown this field.
    const extensions = Object.defineProperty({ code, retryAfter }, "http", { value: { status: 200 } });
    return Object.assign(new common.IntrinsicException(message), { decision, extensions });
  }
  // Only an app with a gateway has this package.
  const { WsException } = createRequire(import.meta.url)("@nestjs/websockets");
  return Object.assign(new WsException({ status: "error", message, code, retryAfter }), { decision });
}
