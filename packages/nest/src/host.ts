import type { IncomingMessage, ServerResponse } from "node:http";
import { express } from "@spillway/express/internal";
import { fastify } from "@spillway/fastify/internal";
import { type Exchange, exchangeSignals, type Host, nodeHost } from "@spillway/http/internal";
import type { NestRequest } from "./options.ts";

/** Where the answer to one admission goes. */
export interface Reply {
  readonly type: "http" | "graphql" | "ws";
  /** The platform's response. A message has none, and an exchange in its place. */
  readonly response: object | undefined;
  /** Node's own, within that. */
  readonly raw: ServerResponse | undefined;
  readonly exchange: Exchange | undefined;
  /** The turn at the overload gate is left to the step after the guards. */
  readonly defersTurn: boolean;
  readonly onRefusal: (() => void) | undefined;
}

/** Fastify's request and reply hold Node's as `raw`. Express's are Node's, and an app may keep a body under that name. */
export function wrapsRaw(object: object): boolean {
  return "raw" in object && !("on" in object);
}

export function rawOf<Raw>(wrapper: object): Raw {
  return (wrapsRaw(wrapper) ? (wrapper as { raw: Raw }).raw : wrapper) as Raw;
}

/** It asks the request which platform this is, since Express's responses are slow to say what they lack. */
export function rawResponseOf(
  request: NestRequest,
  response: object | undefined,
): ServerResponse | undefined {
  return response && wrapsRaw(request) ? rawOf(response) : (response as ServerResponse | undefined);
}

type Parts = Record<string, ((...parts: unknown[]) => unknown) | undefined>;

const platformOf = (object: object): Parts => (wrapsRaw(object) ? fastify : express) as unknown as Parts;

/** Asks each request's own platform. A test module does not know its platform until after it has made its providers. */
const platform = Object.fromEntries(
  Object.keys({ ...express, ...fastify }).map((part) => [
    part,
    (subject: object, other: unknown) => platformOf(subject)[part]?.(subject, other),
  ]),
) as unknown as Host<NestRequest, object>;

const node = nodeHost<NestRequest, Reply>(rawOf<IncomingMessage>, ({ raw }) => raw as ServerResponse);

export const nest: Host<NestRequest, Reply> = {
  ...platform,
  ...exchangeSignals(({ exchange }) => exchange, node),
  // Routing comes before every guard, so a request without a pattern is a 404. Those count as one route.
  routePattern: (request) =>
    (request as { pattern?: string }).pattern ?? platform.routePattern(request) ?? "*",
  leavesTurnToAnother: ({ type, response, defersTurn }) => defersTurn || (type === "graphql" && !response),

  hasBegun: (reply) => reply.exchange?.answered.happened ?? node.hasBegun(reply),
  setHeader(reply, name, value) {
    if (reply.response) node.setHeader(reply, name, value);
  },
  // Exception filters set their own status, so a refusal's is not taken back for them.
  status: undefined,
  setStatus({ type, response }, status) {
    if (type === "http") platform.setStatus(response as object, status);
  },
  // Refusals are thrown, so this is only for a client that has left.
  send({ type, response }, body) {
    if (type === "http") platform.send(response as object, body);
  },
};
