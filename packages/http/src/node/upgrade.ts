import type { IncomingMessage } from "node:http";

/**
 * Calls back just before an upgrade is answered. A plugin such as @fastify/websocket sends the request through the
 * app with a response, but then answers on the socket, and the response never hears of it.
 */
export function onUpgradeAnswer(request: IncomingMessage | undefined, listener: () => void): void {
  if (!request || !("upgrade" in request) || !request.upgrade) return;
  const { socket } = request;
  const { write } = socket;
  socket.write = (...parts: unknown[]) => {
    socket.write = write;
    listener();
    return Reflect.apply(write, socket, parts);
  };
}
