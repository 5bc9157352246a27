import { once } from "node:events";
import { createServer, ServerResponse } from "node:http";
import { until } from "@spillway/testkit";
import { rateLimit } from "spillway/node";
import { expect, it } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { listen } from "../http/support/suite.js";

/** As @fastify/websocket does, it sends an upgrade through the app with a response, and answers on the socket. */
async function openWebSocket(options) {
  const sockets = new WebSocketServer({ noServer: true });
  const handle = rateLimit(options).wrap((req, res) =>
    req.upgrade ? sockets.handleUpgrade(req, req.socket, Buffer.alloc(0), () => {}) : res.end("ok"),
  );
  const server = createServer(handle).on("upgrade", (req, socket) => {
    const res = new ServerResponse(req);
    res.assignSocket(socket);
    handle(req, res);
  });
  const app = await listen(server);
  const socket = new WebSocket(app.url);
  await once(socket, "open");
  return { socket, status: async () => (await app.send()).status };
}

it("gives an open WebSocket no place in flight", async () => {
  const { socket, status } = await openWebSocket({ overload: { maxInFlight: 1, maxWait: 1 } });
  expect(await status()).toBe(200);
  socket.close();
});

it("frees a WebSocket's concurrency slot when it closes", async () => {
  const { socket, status } = await openWebSocket({ algorithm: "concurrency", limit: 1, ttl: "1h" });
  expect(await status()).toBe(429);
  socket.close();
  await until(async () => (await status()) === 200);
});
