// What the two platforms share of an endpoint's HTTP requests.
import type { NestRequest } from "../options.ts";
import type { Visit } from "./visit.ts";
import { marksOf, visits } from "./visits.ts";

export interface Endpoint {
  path: string;
  /** False for a gateway, say. With no guard to wait for, a request pays on arrival. */
  hasResolvers: boolean;
  /** An operation on a WebSocket has no `response`. */
  visit(request: NestRequest, response?: object): Visit;
}

export const REFUSAL_HEADERS = {
  "content-type": "application/json; charset=utf-8",
  "cache-control": "no-store",
};

/** These describe the answer that a refusal replaces. */
export const STALE_HEADERS: string[] = ["content-length", "content-encoding", "etag"];

export function beginRequest(endpoint: Endpoint, request: NestRequest, response: object): Visit {
  const visit = endpoint.visit(request, response);
  for (const mark of marksOf(request)) visits.set(mark, () => visit);
  return visit;
}

export function isLeftToGuards(visit: Visit, { body }: NestRequest): boolean {
  return visit.isLeftToGuards(Array.isArray(body) ? Math.max(body.length, 1) : 1);
}

/** Pays, and gives the body to send in place of the driver's, if any. */
export async function refusalBody(visit: Visit, { body }: NestRequest): Promise<string | undefined> {
  const refusal = await visit.refusal();
  if (!refusal) return undefined;
  if (!Array.isArray(body)) return JSON.stringify(refusal);
  // A batch keeps the results of resolvers that have run. Its other work has been refused field by field.
  if (visit.hasMetGuards) return undefined;
  // A list of anything else is no batch, and must not buy a long answer with a short request.
  const isBatch = body.length > 0 && body.every((operation) => operation?.query || operation?.extensions);
  return JSON.stringify(isBatch ? body.map(() => refusal) : refusal);
}
