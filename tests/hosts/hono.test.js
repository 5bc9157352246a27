import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { until } from "@spillway/testkit";
import { Hono } from "hono";
import { cors } from "hono/cors";
import { etag } from "hono/etag";
import { streamText } from "hono/streaming";
import { validator } from "hono/validator";
import { rateLimit, route, user } from "spillway/hono";
import { describe, expect, it } from "vitest";
import { gate, listen } from "../http/support/suite.js";

const FIVE = { name: "five", limit: 5, window: "1h" };
const ok = (c) => c.text("ok");
const left = (response) => response.headers.get("x-ratelimit-remaining");
const used = async ({ limiter }) => (await limiter.peek("127.0.0.1")).used;
const onNode = (app) => listen(createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false })));

describe.each([
  [
    "on Node",
    async (app) => {
      const { url } = await onNode(app);
      return (path, init) => fetch(url + path, { redirect: "manual", ...init });
    },
  ],
  [
    "on a web runtime",
    (app) => (path, init) => app.request(path, init, { remoteAddr: { hostname: "127.0.0.1" } }),
  ],
])("%s", (_, serve) => {
  it("puts the tightest headers on every kind of response", async () => {
    const app = new Hono()
      .use(cors(), rateLimit({ limit: 99, window: "1h" }), rateLimit(FIVE))
      .get("/own", () => new Response("ok"))
      .get("/redirect", () => Response.redirect("http://localhost/own"))
      .get("/throws", () => Promise.reject(new Error("broken")))
      .get("/decision", (c) => c.text(`${c.get("rateLimit").rules.length}`, 201))
      .onError((_error, c) => c.text("", 500));
    const send = await serve(app);
    const seen = [];
    for (const path of ["/own", "/redirect", "/throws", "/decision", "/nowhere", "/own"]) {
      const response = await send(path);
      seen.push(
        `${response.status} ${left(response)} ${response.headers.get("access-control-allow-origin")}`,
      );
    }
    expect(seen).toEqual(["200 4 *", "302 3 *", "500 2 *", "201 1 *", "404 0 *", "429 0 *"]);
  });

  it("counts by the handler's pattern, past other middleware, mounts and a catch-all", async () => {
    const limit = rateLimit({ ...FIVE, limit: 0, key: route() });
    const items = new Hono().get("/:id", ok).onError((_error, c) => c.text("", 500));
    const app = new Hono()
      .use(limit, (_c, next) => next())
      .route("/items", items)
      .get("*", ok);
    const send = await serve(app);
    const keys = [];
    limit.limiter.on("limited", ({ key }) => keys.push(key));
    for (const path of ["/items/1", "/items/2", "/other"]) await send(path);
    await send("/nowhere", { method: "POST" });
    expect(keys).toEqual(["GET /items/:id", "GET /items/:id", "GET /*", "POST *"]);
  });

  it("holds a slot until a stream ends, which is after next() has returned", async () => {
    const { opened, open } = gate();
    const limit = rateLimit({ algorithm: "concurrency", limit: 1 });
    const app = new Hono()
      .use(limit)
      .get("/", (c) => streamText(c, (it) => it.write("a").then(() => opened)));
    const response = await (await serve(app))("/");
    expect(await used(limit)).toBe(1);
    open();
    expect(await response.text()).toBe("a");
    await until(async () => (await used(limit)) === 0);
  });

  it("refunds a 304, and what countIf does not count", async () => {
    const limit = rateLimit({ ...FIVE, exemptNotModified: true, countIf: (status) => status !== 404 });
    const send = await serve(new Hono().use(limit, etag()).get("/", ok));
    const { headers } = await send("/");
    const fresh = await send("/", { headers: { "if-none-match": headers.get("etag") } });
    expect([fresh.status, left(fresh)]).toEqual([304, "4"]);
    await send("/nowhere");
    await until(async () => (await used(limit)) === 1);
  });

  const json = (index) => JSON.stringify({ name: ["ada", `${index}`] });
  const form = (index) => new URLSearchParams(`name[]=ada&name[]=${index}`);

  it.each([
    ["JSON", async (c) => (await c.req.json()).name, json],
    ["a form", async (c) => (await c.req.parseBody())["name[]"], form],
    ["the query", (c) => c.req.queries("name[]"), json],
    ["a validator", (c) => c.req.valid("query")["name[]"], json],
  ])("takes no list from %s for a key", async (_, key, body) => {
    const asItIs = validator("query", (value) => value);
    const send = await serve(new Hono().post("/", asItIs, rateLimit({ ...FIVE, limit: 1, key }), ok));
    const post = async (index) =>
      (await send(`/?${form(index)}`, { method: "POST", body: body(index) })).status;
    expect([await post(1), await post(2)]).toEqual([200, 429]);
  });

  it("frees the slot of an upload that stalls", async () => {
    const limit = rateLimit({ algorithm: "concurrency", limit: 1, ttl: "100ms" });
    const { opened, open } = gate();
    const app = new Hono().post("/", limit, (c) => c.req.text().finally(open));
    const send = await serve(app.onError((_error, c) => c.text("", 500)));
    const body = new ReadableStream({ start: (source) => source.enqueue(new Uint8Array(1)) });
    await Promise.allSettled([send("/", { method: "POST", body, duplex: "half" }), opened]);
    await until(async () => (await used(limit)) === 0);
  });

  it("takes the user from hono/jwt, and the address from a function", async () => {
    const limit = rateLimit({ ...FIVE, limit: 0, key: user(), address: (c) => c.req.header("x-edge") });
    const signIn = (c, next) => next(c.set("jwtPayload", c.req.query()));
    const send = await serve(new Hono().use(signIn, limit));
    const keys = [];
    limit.limiter.on("limited", ({ key }) => keys.push(key));
    await send("/?sub=ada");
    for (const edge of ["192.0.2.1", "192.0.2.2"]) await send("/", { headers: { "x-edge": edge } });
    expect(keys).toEqual(["ada", "192.0.2.1", "192.0.2.2"]);
  });
});

it("counts each spelling that Hono serves", async () => {
  const app = new Hono({ strict: false }).use(rateLimit({ ...FIVE, limit: 0, match: "POST /login" }));
  const client = await onNode(app.post("/login", ok));
  for (const target of ["/login/", "/login?x=1", "/%6cogin", "http://test/login"])
    expect([target, await client.raw(`POST ${target}`)]).toEqual([target, 429]);
});

describe("beside Node's own response", () => {
  const NAME = "X-RateLimit-Remaining";
  const raw = (write) => (c) => {
    write(c.env.outgoing);
    c.env.outgoing.end();
    return RESPONSE_ALREADY_SENT;
  };

  it.each([
    ["ends it", raw(() => {}), "4"],
    ["gives it a reason and headers", raw((res) => res.writeHead(200, "Fine", { other: "1" })), "4"],
    ["gives it a list of headers", raw((res) => res.writeHead(200, ["other", "1"])), "4"],
    ["sets another header on it", raw((res) => res.setHeader("other", "1")), "4"],
    ["sets the same header on it", raw((res) => res.setHeader(NAME, "own")), "own"],
    ["gives it the same header", raw((res) => res.writeHead(200, { [NAME]: "own" })), "own"],
  ])("sends each header once when the handler %s", async (_, handler, expected) => {
    const { url } = await onNode(new Hono().use(rateLimit(FIVE)).get("/", handler));
    const response = await fetch(url);
    expect([left(response), response.headers.get("x-ratelimit-limit")]).toEqual([expected, "5"]);
  });

  it("replaces a header that was set before the limit", async () => {
    const before = (c, next) => {
      c.env.outgoing.setHeader(NAME, "earlier");
      return next();
    };
    const { url } = await onNode(new Hono().use(before, rateLimit(FIVE)).get("/", ok));
    expect(left(await fetch(url))).toBe("4");
  });
});
