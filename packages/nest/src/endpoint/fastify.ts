import type { EventEmitter } from "node:events";
import type { NestRequest } from "../options.ts";
import {
  beginRequest,
  type Endpoint,
  isLeftToGuards,
  REFUSAL_HEADERS,
  refusalBody,
  STALE_HEADERS,
} from "./http.ts";
import type { Visit } from "./visit.ts";
import { watchSocket } from "./websocket.ts";

interface Request extends NestRequest {
  raw: object;
  routeOptions: { url?: string };
  /** These two are from @fastify/websocket, which Mercurius uses. */
  ws?: boolean;
  server: { websocketServer?: EventEmitter };
}

interface Reply {
  code(status: number): Reply;
  headers(headers: object): Reply;
  removeHeader(name: string): Reply;
  send(body: string): Reply;
}

type Done = (error?: unknown, payload?: unknown) => void;

export interface FastifyApp {
  addHook(name: "onRequest" | "preHandler", hook: (request: Request, reply: Reply, done: Done) => void): void;
  addHook(name: "onSend", hook: (request: Request, reply: Reply, payload: unknown, done: Done) => void): void;
}

export function watchFastify(app: FastifyApp, endpoint: Endpoint): void {
  const unanswered = new WeakMap<Request, Visit>();
  const handshakes = new WeakMap<object, Request>();
  const servers = new WeakSet<EventEmitter>();

  /** The app's other routes may share the server. */
  function awaitSocket(request: Request): void {
    handshakes.set(request.raw, request);
    const server = request.server.websocketServer;
    if (!server || servers.has(server)) return;
    servers.add(server);
    server.on("connection", (socket, raw) => {
      const handshake = handshakes.get(raw);
      if (handshake) watchSocket(socket, handshake, endpoint);
    });
  }

  app.addHook("onRequest", (request, reply, done) => {
    if (request.routeOptions.url === endpoint.path)
      unanswered.set(request, beginRequest(endpoint, request, reply));
    done();
  });

  app.addHook("preHandler", (request, reply, done) => {
    const visit = unanswered.get(request);
    if (visit && request.ws) awaitSocket(request);
    if (!visit || request.ws || endpoint.hasResolvers) return done();
    unanswered.delete(request);
    refusalBody(visit, request).then((body) => (body ? asRefusal(reply).send(body) : done()), done);
  });

  app.addHook("onSend", (request, reply, _payload, done) => {
    const visit = unanswered.get(request);
    unanswered.delete(request);
    if (!visit || isLeftToGuards(visit, request)) return done();
    refusalBody(visit, request).then((body) => {
      if (body) asRefusal(reply);
      done(null, body);
    }, done);
  });
}

function asRefusal(reply: Reply): Reply {
  for (const name of STALE_HEADERS) reply.removeHeader(name);
  return reply.code(200).headers(REFUSAL_HEADERS);
}
