import { createServer } from "node:http";
import { createServer as createHttp2Server } from "node:http2";
import koaCors from "@koa/cors";
import koaEtag from "@koa/etag";
import Router from "@koa/router";
import conditionalGet from "koa-conditional-get";
import koaStatic from "koa-static";
import * as forKoa from "spillway/koa";
import { collecting, listRoutes } from "./shared.js";

export function buildKoa(Koa, { http2, trustProxy = false, use, routes, store, onError }) {
  const { limiters, limit } = collecting(forKoa, store);
  const app = new Koa({
    proxy: Boolean(trustProxy),
    maxIpsCount: trustProxy === true ? 0 : Number(trustProxy),
  });
  app.on("error", onError);
  for (const step of use) {
    if (step === "cors") app.use(koaCors());
    else if (step === "etag") app.use(conditionalGet()).use(koaEtag());
    else if (step.files) app.use(koaStatic(step.files));
    else if (step.signIn) {
      app.use((ctx, next) => {
        ctx.state.user = step.signIn(ctx);
        return next();
      });
    } else app.use(limit(step));
  }
  const router = new Router();
  for (const { method, path, own, handler } of listRoutes(routes)) {
    router[method](path, ...(own ? [limit(own)] : []), async (ctx) => {
      const { status, headers, body } = await handler({
        request: ctx,
        rateLimit: ctx.state.rateLimit,
        raw: ctx.res,
      });
      ctx.set(headers);
      ctx.body = body;
      ctx.status = status;
    });
  }
  return {
    server: (http2 ? createHttp2Server : createServer)(app.use(router.routes()).callback()),
    limiters,
  };
}
