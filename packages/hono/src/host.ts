// On Node, Hono shows the server's own request and response, which tell more and cost less than the web's.
// Everywhere else, the headers wait in an exchange until the handler has given its response.
import type { IncomingMessage, ServerResponse } from "node:http";
import {
  exchangeSignals,
  type Host,
  holdHeader,
  nodeHost,
  peerFrom,
  type WebExchange,
  type WebReply,
  webInput,
  webRequest,
} from "@spillway/http/internal";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { routePattern } from "./route-pattern.ts";

/** A request in one middleware. */
export interface Reply extends WebReply {
  readonly c: Context;
  /** Undefined but on Node. */
  readonly outgoing: ServerResponse | undefined;
  /** Undefined on Node. */
  readonly exchange: WebExchange | undefined;
}

/** What the runtime passed to `app.fetch`. Some apps put it under `server`. */
export function runtimeOf({ env }: Context): { incoming?: IncomingMessage; outgoing?: ServerResponse } {
  return (typeof env?.server === "object" ? env.server : env) ?? {};
}

/** The methods of `c.req` that can give a list of the caller's. */
const PARSERS = ["json", "parseBody", "queries", "valid"];

const node = nodeHost<Context, Reply>(
  (c) => runtimeOf(c).incoming as IncomingMessage,
  ({ outgoing }) => outgoing as ServerResponse,
);

export function honoHost(address?: (c: Context) => unknown): Host<Context, Reply> {
  const isOnNode = (c: Context): boolean => runtimeOf(c).outgoing !== undefined;
  return {
    ...webRequest((c: Context) => c.req.raw, runtimeOf),
    ...webInput(
      (c: Context) => c.req.raw,
      (c) => [c.req, PARSERS],
    ),
    ...exchangeSignals(({ exchange }) => exchange, node),
    routePattern,
    user: (c) => c.get("user") ?? c.get("jwtPayload"),
    peer: (c) => (!address && isOnNode(c) ? node.peer(c) : peerFrom(address?.(c), c.req.raw, runtimeOf(c))),
    // A function can give another address for each request on a connection.
    connection: (c) => (!address && isOnNode(c) ? node.connection?.(c) : undefined),
    getDecision: (c) => c.get("rateLimit"),
    setDecision: (c, decision) => c.set("rateLimit", decision),

    hasBegun: (reply) => reply.exchange?.answered.happened ?? node.hasBegun(reply),
    setHeader(reply, name, value) {
      if (reply.exchange) reply.exchange.headers.set(name, value);
      else holdHeader(reply.outgoing as ServerResponse, name, value);
    },
    setStatus(reply, status) {
      reply.status = status;
      reply.c.status(status as ContentfulStatusCode);
    },
    send(reply, body) {
      const headers = { "content-type": "application/problem+json" };
      reply.refusal = reply.c.body(body, reply.status as ContentfulStatusCode, headers);
    },
  };
}
