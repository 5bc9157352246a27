// Follows the operations on a WebSocket by its frames, which both of GraphQL's protocols write as { id, type, payload }.
import type { EventEmitter } from "node:events";
import type { IncomingMessage } from "node:http";
import { rawOf } from "../host.ts";
import type { NestRequest } from "../options.ts";
import type { Endpoint } from "./http.ts";
import { type Id, Operations } from "./operations.ts";
import type { Refusal } from "./visit.ts";
import { marksOf, visits } from "./visits.ts";

const INTERNAL_ERROR = 1011;

interface Socket extends EventEmitter {
  send(data: unknown, ...rest: unknown[]): void;
  close(code: number): void;
}

interface Frame {
  id?: Id;
  type?: unknown;
  payload?: { query?: unknown };
}

export function watchSocket(socket: Socket, handshake: NestRequest, endpoint: Endpoint): void {
  const connection = rawOf<IncomingMessage>(handshake).socket;
  // Node remembers an address that has been read, and a charge may come after the connection has closed.
  void connection.remoteAddress;
  const operations = new Operations(() => endpoint.visit(handshake));
  for (const mark of marksOf(handshake)) visits.delete(mark);
  visits.set(connection, (info) => operations.find(info));

  socket.prependListener("message", (data) => {
    const { id, type, payload } = frameOf(data);
    if (type === "subscribe" || type === "start") operations.begin(id, payload?.query);
    else if (type === "complete" || type === "stop") operations.abandon(id);
  });
  socket.once("close", () => operations.abandonAll());

  const send = socket.send.bind(socket);
  /** Frames keep their order behind one that is held. */
  let queue: Promise<void> | undefined;
  socket.send = (data, ...rest) => {
    const visit = operations.anyOwes() ? operations.answer(frameOf(data).id) : undefined;
    if (!visit && !queue) return send(data, ...rest);
    const sent = Promise.all([visit?.refusal(), queue])
      .then(([refusal]) => send(refusal ? refusedFrame(JSON.parse(String(data)), refusal) : data, ...rest))
      .catch(() => socket.close(INTERNAL_ERROR))
      .finally(() => {
        if (queue === sent) queue = undefined;
      });
    queue = sent;
  };
}

function frameOf(data: unknown): Frame {
  try {
    const { id, type, payload } = JSON.parse(String(data));
    return { id: JSON.stringify(id), type, payload };
  } catch {
    return {};
  }
}

/** An "error" frame holds a list of errors in one protocol, and one error in the other. */
function refusedFrame(frame: Frame, refusal: Refusal): string {
  const errors = Array.isArray(frame.payload) ? refusal.errors : refusal.errors[0];
  return JSON.stringify({ ...frame, payload: frame.type === "error" ? errors : refusal });
}
