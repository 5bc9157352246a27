import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { type Host, LOST_ADDRESS } from "../host.ts";
import { isClosed, streamOf } from "./closing.ts";
import { onHead } from "./head.ts";
import { onMethodChange } from "./method.ts";
import { watch } from "./response-watch.ts";
import { onStall } from "./stalls.ts";

/** What a framework has to say for itself. */
type OwnParts = "targets" | "routePattern" | "user" | "getDecision" | "setDecision";

/** The parts of a host that Node's request and response supply, over HTTP/1 and HTTP/2. */
export function nodeHost<Req, Res>(
  rawRequest: (request: Req) => IncomingMessage,
  rawResponse: (response: Res) => ServerResponse,
): Omit<Host<Req, Res>, OwnParts> {
  const watchBoth = (request: Req, response: Res) => watch(rawRequest(request), rawResponse(response));
  return {
    method: (request) => rawRequest(request).method as string,
    onMethodChange: (request, listener) => onMethodChange(rawRequest(request), listener),
    header(request, name) {
      const value = rawRequest(request).headers[name];
      return typeof value === "string" || value === undefined ? value : String(value);
    },
    hasBody: (request) => hasBody(rawRequest(request)),
    peer: (request) => peerOf(rawRequest(request).socket),
    connection: (request) => rawRequest(request).socket,

    hasBegun: (response) => rawResponse(response).headersSent,
    setHeader: (response, name, value) => rawResponse(response).setHeader(name, value),
    status: (response) => rawResponse(response).statusCode,
    setStatus(response, status) {
      rawResponse(response).statusCode = status;
    },
    send: (response, body) => rawResponse(response).end(body),

    onBegin: (_request, response, listener) => onHead(rawResponse(response), listener),
    onEnd: (request, response, listener) => watchBoth(request, response).onEnd(listener),
    onLeave: (request, response, listener) => watchBoth(request, response).onLeave(listener),
    onStall: (request, response, ms, listener) =>
      onStall(rawRequest(request), rawResponse(response), ms, listener),
    hasLeft: (request, response) => isClosed(rawRequest(request), rawResponse(response)),
  };
}

function hasBody(request: IncomingMessage): boolean {
  const { "content-length": length, "transfer-encoding": encoding } = request.headers;
  if (length !== undefined) return encoding !== undefined || Number(length) > 0;
  // HTTP/2 needs no header to announce a body.
  return encoding !== undefined || streamOf(request)?.endAfterHeaders === false;
}

function peerOf(socket: Socket | null): string {
  // Node takes the socket from a request whose reader gives up, as by leaving a `for await`.
  if (!socket) return LOST_ADDRESS;
  // A Unix socket has an address at neither end, and its peer is on this machine.
  return socket.remoteAddress || (socket.destroyed || socket.localAddress ? LOST_ADDRESS : "127.0.0.1");
}
