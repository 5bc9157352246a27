import { once } from "node:events";
import { createServer, get } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "@spillway/testkit";
import express5 from "express";
import express4 from "express4";
import { apiKey, ip, rateLimit, route } from "spillway/express";
import { describe, expect, it, onTestFinished } from "vitest";
import { forwarded, remaining } from "./support/client.js";
import { gate, listen } from "./support/suite.js";

const ONE = { limit: 1, window: "1h" };
const ok = (_req, res) => res.send("ok");
const serve = (app) => listen(createServer(app));

async function statuses(app, ...calls) {
  const client = await serve(app);
  const seen = [];
  for (const call of calls) seen.push(await client.raw(call));
  return seen;
}

describe.each([
  ["Express 4", express4],
  ["Express 5", express5],
])("%s", (_, express) => {
  it("calls next in the same tick, and adds no listener, when nothing has to wait", async () => {
    const limit = rateLimit({
      ...ONE,
      match: "/",
      key: [ip(), apiKey({ verify: () => "ada" })],
      cost: () => 1,
    });
    const app = express().use((req, res) => {
      const before = [res.eventNames(), res.writeHead];
      let passed = false;
      limit(req, res, () => {
        passed = true;
      });
      res.json({ passed, untouched: String(before) === String([res.eventNames(), res.writeHead]) });
    });
    const { body } = await (await serve(app)).send("GET /", { "x-api-key": "k" });
    expect(JSON.parse(body)).toEqual({ passed: true, untouched: true });
  });

  it("keys routes of different routers apart, and not by the text of the mount", async () => {
    const limit = rateLimit({ ...ONE, key: route() });
    const router = () => express.Router().get("/:id", limit, ok);
    const app = express()
      .use("/t/:tenant", router())
      .use("/orders", router())
      .use("/sub", express().get("/:id", limit, ok));
    const calls = ["GET /t/a/1", "GET /T/b/2", "GET /orders/1", "GET /ORDERS/2", "GET /sub/1"];
    expect(await statuses(app, ...calls)).toEqual([200, 429, 200, 429, 200]);
  });

  it.each(["POST /api/login", "POST /login"])("matches %s under a mount", async (match) => {
    const app = express().use("/api", rateLimit({ ...ONE, match }), express.Router().post("/login", ok));
    expect(await statuses(app, "POST /api/login", "POST /api//login", "POST /API/login/")).toEqual([
      200, 429, 429,
    ]);
  });

  it("matches the path that a rewrite leads to", async () => {
    const rewrite = (req, _res, next) => next(void Object.assign(req, { url: "/login" }));
    const app = express()
      .use(rewrite, rateLimit({ ...ONE, match: "/login" }))
      .get("/login", ok);
    expect(await statuses(app, "GET /login", "GET /signin")).toEqual([200, 429]);
  });

  it.each([
    ["ranges", "loopback, 10.0.0.0/8"],
    ["a function that trusts everyone", () => true],
  ])("follows trust proxy given as %s, also in a sub-app", async (_, setting) => {
    const client = await serve(
      express()
        .set("trust proxy", setting)
        .use(express().use(rateLimit(ONE), ok)),
    );
    const chains = ["1.1.1.1, 192.0.2.1, 10.0.0.1:80", "2.2.2.2, 192.0.2.1", "192.0.2.2"];
    expect(await client.inTurn(chains.map(forwarded))).toEqual([200, 429, 200]);
  });

  it("takes a proxy on a Unix socket for one on loopback", async () => {
    const socketPath = join(tmpdir(), `spillway-${process.pid}.sock`);
    const server = express()
      .use(rateLimit({ ...ONE, trustProxy: "loopback" }), ok)
      .listen(socketPath);
    onTestFinished(() => once(server.close(), "close"));
    await once(server, "listening");
    const status = async (address) =>
      (await once(get({ socketPath, agent: false, headers: forwarded(address) }), "response"))[0].resume()
        .statusCode;
    expect([await status("192.0.2.1"), await status("192.0.2.2"), await status("192.0.2.1")]).toEqual([
      200, 200, 429,
    ]);
  });

  it("does nothing to a response that was sent while it was deciding", async () => {
    const { opened, open } = gate();
    const errors = [];
    const limit = rateLimit({ limit: 0, window: "1h", skip: () => opened });
    const app = express().use((req, res) => {
      limit(req, res, (error) => errors.push(error));
      res.sendStatus(504);
    });
    expect(await statuses(app, "GET /")).toEqual([504]);
    open();
    await until(() => limit.limiter.stats().rules["0-per-1h"].refused === 1);
    expect(errors).toEqual([]);
  });

  it("stacks with the CommonJS build, whose extractors it takes, and after another library's req.rateLimit", async () => {
    const other = createRequire(import.meta.url)("../../dist/express.cjs");
    expect(other.rateLimit).not.toBe(rateLimit);
    const foreign = (req, _res, next) => next(void Object.assign(req, { rateLimit: { limit: 1 } }));
    const first = other.rateLimit({ name: "first", limit: 10, window: "1h", cost: 1, key: ip() });
    const second = rateLimit({ name: "second", limit: 99, window: "1h", key: other.header("a") });
    const app = express().use(foreign, first, second, (req, res) =>
      req.rateLimit.settle(4).then(() => res.end()),
    );
    expect(remaining(await (await serve(app)).send())).toBe(6);
    expect((await first.limiter.peek("127.0.0.1")).used).toBe(4);
  });
});
