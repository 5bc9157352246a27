import { createServer } from "node:http";
import Router from "@koa/router";
import Koa3 from "koa";
import Koa2 from "koa2";
import { rateLimit, route } from "spillway/koa";
import { describe, expect, it } from "vitest";
import { remaining } from "./support/client.js";
import { listen } from "./support/suite.js";

const ONE = { limit: 1, window: "1h" };
const FIVE = { limit: 5, window: "1h" };
const ok = (ctx) => void Object.assign(ctx, { body: "ok" });
const serve = (app) => listen(createServer(Object.assign(app, { silent: true }).callback()));

describe.each([
  ["Koa 2", Koa2],
  ["Koa 3", Koa3],
])("%s", (_, Koa) => {
  it("keeps the headers through ctx.throw, beside the error's own", async () => {
    const app = new Koa()
      .use(rateLimit(FIVE))
      .use((ctx) => ctx.throw(401, { headers: { "www-authenticate": "Bearer" } }));
    expect(await (await serve(app)).send()).toMatchObject({
      status: 401,
      headers: { "www-authenticate": "Bearer", "x-ratelimit-remaining": "4" },
    });
  });

  it("keeps the headers when a handler throws in the middle of an upload", async () => {
    const app = new Koa().use(rateLimit(FIVE)).use(async (ctx) => {
      for await (const _chunk of ctx.req) ctx.throw(413);
    });
    const response = await (await serve(app)).send("POST /", {}, "too long");
    expect([response.status, remaining(response)]).toEqual([413, 4]);
  });

  it("lets no request by whose socket an earlier reader has given up", async () => {
    const giveUp = async (ctx, next) => {
      for await (const _chunk of ctx.req) break;
      return next();
    };
    const { send } = await serve(new Koa().use(giveUp).use(rateLimit(FIVE)).use(ok));
    expect((await send("POST /", {}, "too long")).status).toBe(499);
  });

  it("keeps the headers when earlier middleware throws on the way back", async () => {
    const app = new Koa()
      .use((ctx, next) => next().then(() => ctx.throw(500)))
      .use(rateLimit(FIVE))
      .use(ok);
    const response = await (await serve(app)).send();
    expect([response.status, remaining(response)]).toEqual([500, 4]);
  });

  it("keeps the headers when the app replaces its last resort, for all requests or for one", async () => {
    const app = new Koa().use((ctx, next) => {
      if (ctx.path === "/own") ctx.onerror = onerror;
      return next();
    });
    const { onerror } = app.context;
    const { send } = await serve(app.use(rateLimit(FIVE)).use((ctx) => ctx.throw(500)));
    const seen = [await send(), await send("GET /own")];
    app.context.onerror = onerror;
    expect([...seen, await send()].map(remaining)).toEqual([4, 3, 2]);
  });

  it("keeps the headers when the handler writes the response itself", async () => {
    const app = new Koa().use(rateLimit(FIVE)).use((ctx) => {
      ctx.respond = false;
      ctx.res.writeHead(200).end();
    });
    expect(remaining(await (await serve(app)).send())).toBe(4);
  });

  it("knows the route's own pattern inside router.use", async () => {
    const router = new Router({ prefix: "/api" })
      .use(rateLimit({ ...ONE, key: route() }))
      .get("/a/:id", ok)
      .get("/b/:id", ok);
    const client = await serve(new Koa().use(router.routes()));
    const statuses = [
      await client.status("GET /api/a/1"),
      await client.status("GET /api/a/2"),
      await client.status("GET /api/b/1"),
    ];
    expect(statuses).toEqual([200, 429, 200]);
  });

  it("reads the app's proxyIpHeader", async () => {
    const client = await serve(
      new Koa({ proxy: true, proxyIpHeader: "X-Real-IP" }).use(rateLimit(ONE)).use(ok),
    );
    const sent = ["192.0.2.1", "192.0.2.2", "192.0.2.1"].map((address) => ({ "x-real-ip": address }));
    expect(await client.inTurn(sent)).toEqual([200, 200, 429]);
  });
});
