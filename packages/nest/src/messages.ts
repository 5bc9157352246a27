// A gateway's message or a resolver's call is a request of its own to the rules, made from the HTTP request that
// carried it. So each is charged, however many share a connection or a query.
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { ExecutionContext, Type } from "@nestjs/common";
import { ConfigError } from "@spillway/core/internal";
import type { CallContext } from "./call.ts";
import { wrapsRaw } from "./host.ts";
import type { NestRequest } from "./options.ts";

/** What socket.io's and ws's clients have. */
interface Client {
  request?: IncomingMessage;
  _socket?: Socket;
  user?: unknown;
  data?: { user?: unknown };
}

const handshakes = new WeakMap<object, IncomingMessage>();

/** A ws client keeps nothing of its handshake. Only `handleConnection` is shown it. */
export function rememberHandshakes({ prototype }: Type): void {
  const { handleConnection } = prototype;
  function remember(this: unknown, client: object, ...rest: [IncomingMessage?]): unknown {
    if (rest[0]?.headers) handshakes.set(client, rest[0]);
    return handleConnection?.call(this, client, ...rest);
  }
  for (const key of handleConnection ? Reflect.getOwnMetadataKeys(handleConnection) : [])
    Reflect.defineMetadata(key, Reflect.getOwnMetadata(key, handleConnection), remember);
  prototype.handleConnection = remember;
}

/** The server that accepted a gateway's client. */
export function serverOf(context: ExecutionContext): object {
  const client: Client = context.switchToWs().getClient();
  return Object(client._socket ?? client.request?.socket).server;
}

/** `app` is the platform's, whose proxy setting applies to handshakes too. */
export function gatewayMessage(context: ExecutionContext, app: unknown): NestRequest {
  const ws = context.switchToWs();
  const client: Client = ws.getClient();
  const bare = { method: "GET", url: "/", headers: {}, socket: client._socket ?? {} };
  const handshake = asPlatformRequest(client.request ?? handshakes.get(client) ?? bare, app);
  const message = messageOn(handshake, { pattern: `/${ws.getPattern()}`, body: ws.getData(), client });
  // Guards of gateways have no one place for the user.
  return Object.defineProperty(message, "user", {
    configurable: true,
    get: () => client.user ?? client.data?.user ?? handshake.user,
  });
}

/** A GraphQL resolver's arguments, whose shapes are up to the driver and the app. */
// biome-ignore lint/suspicious/noExplicitAny: Nest gives them so.
type ResolverCall = Record<"body" | "context" | "info", any>;

export function resolverCallOf(call: CallContext): ResolverCall {
  const parts = call.getArgs();
  // A federated reference has no parent, and stands in for the arguments.
  const [body, context, info] = parts.length === 3 ? parts : parts.slice(1);
  return { body, context, info };
}

export function resolverMessage({ body, info }: ResolverCall, carrier: NestRequest): NestRequest {
  return messageOn(carrier, { pattern: `/${info.parentType.name}.${info.fieldName}`, body });
}

/** An operation on a WebSocket that no resolver stands for. They count as one route. */
export function operationMessage(handshake: NestRequest): NestRequest {
  return messageOn(handshake, { pattern: "*" });
}

/** The request that a GraphQL operation came in: a POST, or a subscription's handshake. */
export function carrierOf({ context }: ResolverCall, app: unknown): NestRequest {
  const { req, reply, request, extra = req?.extra } = context ?? {};
  if (req?.headers) return wrapsRaw(req) || req.app ? req : asPlatformRequest(req, app);
  if (reply?.request) return reply.request;
  // Mercurius, for a query on a WebSocket.
  if (request?.raw) return request;
  if (extra?.request) {
    // Passport's guards put the user on whatever the context calls `req`.
    return Object.defineProperty(asPlatformRequest(extra.request, app), "user", {
      get: () => req?.user ?? extra.user ?? extra.request.user,
    });
  }
  const message = "The GraphQL context has no request to limit. Have its context function return { req }.";
  throw new ConfigError("INVALID_OPTION", "context", undefined, message);
}

/** A handshake never went through the platform, so it lacks what Express adds. */
export function asPlatformRequest(handshake: { url?: string }, app: unknown): NestRequest {
  const express = Object(app).settings ? app : { settings: {} };
  return Object.assign(Object.create(handshake), { app: express, originalUrl: handshake.url, baseUrl: "" });
}

function messageOn(carrier: NestRequest, own: object): NestRequest {
  return Object.create(carrier, Object.getOwnPropertyDescriptors({ ...own, rateLimit: undefined }));
}
