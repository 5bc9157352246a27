// Leads from a resolver's context back to its visit.
import type { IncomingMessage } from "node:http";
import { rawOf } from "../host.ts";
import type { Info } from "./root-fields.ts";
import type { Visit } from "./visit.ts";

type FindVisit = (info: Info) => Visit;

/** By the marks of an HTTP request, or by the connection under a WebSocket. */
export const visits: WeakMap<object, FindVisit> = new WeakMap();

/** What tells a request from others: Node's own object, and its headers, which a context's copy of it shares. */
export function marksOf(request: object): object[] {
  const raw = rawOf<IncomingMessage>(request);
  return [raw, raw.headers];
}

/** Each driver and transport has its own place for the request, and an app may put another object in one of them. */
export function visitOf(context: unknown, info: Info): Visit | undefined {
  const { req, reply, request, extra = req?.extra } = Object(context);
  for (const carrier of [req, reply?.request, extra?.request, request]) {
    const raw = Object(rawOf(Object(carrier)));
    const find = visits.get(raw) ?? visits.get(raw.headers) ?? visits.get(raw.socket);
    if (find) return find(info);
  }
  return undefined;
}
