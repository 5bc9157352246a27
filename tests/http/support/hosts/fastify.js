import fastifyCors from "@fastify/cors";
import fastifyEtag from "@fastify/etag";
import fastifyStatic from "@fastify/static";
import Fastify from "fastify";
import * as forFastify from "spillway/fastify";
import { listRoutes } from "./shared.js";

export async function buildFastify({ http2 = false, trustProxy = false, use, routes, store, onError }) {
  const limiters = [];
  // Fastify takes no bare number of hops.
  const app = Fastify({
    http2,
    trustProxy: typeof trustProxy === "number" ? (_, hop) => hop < trustProxy : trustProxy,
  });
  app.addHook("onError", async (_request, _reply, error) => onError(error));
  const limit = async (options) => {
    await app.register(forFastify.rateLimit, { store, ...options });
    limiters.push(app.rateLimiters.at(-1));
  };
  for (const step of use) {
    if (step === "cors") await app.register(fastifyCors);
    else if (step === "etag") await app.register(fastifyEtag);
    else if (step.files) await app.register(fastifyStatic, { root: step.files });
    else if (step.signIn) {
      app.addHook("onRequest", async (request) => {
        request.user = step.signIn(request);
      });
    } else await limit(step);
  }
  if (listRoutes(routes).some(({ own }) => own)) await limit({});
  for (const { method, path, own, handler } of listRoutes(routes)) {
    app[method](path, { config: { rateLimit: own } }, async (request, reply) => {
      const { status, headers, body } = await handler({
        request,
        rateLimit: request.rateLimit,
        raw: reply.raw,
      });
      return reply.code(status).headers(headers).send(body);
    });
  }
  await app.ready();
  return { server: app.server, limiters };
}
