import { once } from "node:events";
import { createServer } from "node:http";
import { until } from "@spillway/testkit";
import connect from "connect";
import express from "express";
import { rateLimit as forExpress } from "spillway/express";
import { memoryStore, rateLimit, route } from "spillway/node";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { remaining, times } from "../http/support/client.js";
import { captureWarnings, gate, listen, useRedis } from "../http/support/suite.js";

const TWO = { name: "two", limit: 2, window: "1h" };
const redis = useRedis();
const broken = () => Promise.reject(new Error("broken"));

it("refuses before a wrapped Express app does any work, and stacks with the limits inside it", async () => {
  const entered = vi.fn((_req, _res, next) => next());
  const app = express().use(entered, forExpress({ limit: 9, window: "1h" }), (req, res) => {
    res.json(req.rateLimit.rules.map((rule) => rule.remaining));
  });
  const client = await listen(createServer(rateLimit(TWO).wrap(app)));
  expect((await client.send()).body).toBe("[1,8]");
  expect(await client.inTurn(times(2))).toEqual([200, 429]);
  expect(entered).toHaveBeenCalledTimes(2);
});

it("calls a wrapped listener on its server, as Node does", async () => {
  const handler = vi.fn((_req, res) => res.end());
  const server = createServer(rateLimit(TWO).wrap(handler));
  await (await listen(server)).send();
  expect(handler.mock.contexts[0]).toBe(server);
});

it("matches the whole path where Connect has mounted it", async () => {
  const app = connect()
    .use("/api", rateLimit({ ...TWO, match: "/api/login" }))
    .use((_req, res) => res.end());
  const client = await listen(createServer(app));
  expect(await client.inTurn(times(3), "GET /api/login")).toEqual([200, 200, 429]);
  expect(await client.status("GET /api/other")).toBe(200);
});

it("answers 500 and warns once when a function fails under wrap", async () => {
  const warnings = captureWarnings();
  const handler = vi.fn();
  const client = await listen(createServer(rateLimit({ ...TWO, key: broken }).wrap(handler)));
  expect(await client.inTurn(times(2))).toEqual([500, 500]);
  expect([warnings, handler.mock.calls]).toEqual([["LIMIT_FAILED"], []]);
});

it("refuses route() without match at start-up", () => {
  expect(() => rateLimit({ ...TWO, key: [route()] })).toThrow(/match/);
});

describe.each([
  ["in memory", () => memoryStore()],
  ["on Redis", redis.store],
])("upgrades %s", (_, store) => {
  /** The server turns away the path /denied. `dial` gives an open socket, or the response in its place. */
  async function serve(options) {
    const limit = rateLimit({ store: store(), ...options });
    const sockets = new WebSocketServer({ noServer: true, verifyClient: ({ req }) => req.url !== "/denied" });
    const echo = (socket) => socket.on("message", (data) => socket.send(data));
    const onUpgrade = limit.wrapUpgrade((req, socket, head) =>
      sockets.handleUpgrade(req, socket, head, echo),
    );
    const server = createServer().on("upgrade", onUpgrade);
    const client = await listen(server);
    const dial = (path = "/") =>
      new Promise((resolve) => {
        const socket = new WebSocket(client.url + path).on("error", () => {});
        onTestFinished(() => socket.terminate());
        socket.on("open", () => resolve(Object.assign(socket, { statusCode: 101 })));
        socket.on("unexpected-response", (_request, response) => resolve(response));
      });
    const used = async () => (await limit.limiter.peek("127.0.0.1")).used;
    return { ...client, server, dial, used, status: async (path) => (await dial(path)).statusCode };
  }

  it("hands over a working socket, and refuses with an ordinary response", async () => {
    const app = await serve({ ...TWO, limit: 1 });
    const socket = await app.dial();
    socket.send("hello");
    expect(String(await once(socket, "message").then(([data]) => data))).toBe("hello");
    const refusal = await app.dial();
    expect([refusal.statusCode, remaining(refusal), refusal.headers.connection]).toEqual([429, 0, "close"]);
  });

  it("holds a slot for as long as the socket is open", async () => {
    const app = await serve({ algorithm: "concurrency", limit: 1 });
    const socket = await app.dial();
    expect(await app.status()).toBe(429);
    socket.close();
    await until(async () => (await app.used()) === 0);
  });

  it("shows countIf the status of the handshake, while the socket stays open", async () => {
    const app = await serve({ ...TWO, countIf: (status) => status === 401 });
    const statuses = [];
    for (const path of ["/", "/", "/", "/denied", "/denied", "/"]) statuses.push(await app.status(path));
    expect(statuses).toEqual([101, 101, 101, 401, 401, 429]);
  });

  it("survives a reset during the decision, and frees the slot", async () => {
    const { opened, open } = gate();
    const app = await serve({ algorithm: "concurrency", limit: 1, skip: () => opened });
    const socket = app.open("GET / HTTP/1.1\r\nHost: t\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
    const [, serverSide] = await once(app.server, "upgrade");
    socket.resetAndDestroy();
    await until(() => serverSide.destroyed);
    open();
    await until(async () => (await app.status()) === 101);
  });

  it("answers 500 when a function fails", async () => {
    captureWarnings();
    expect(await (await serve({ ...TWO, key: broken })).status()).toBe(500);
  });
});
