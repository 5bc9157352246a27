import Fastify from "fastify";
import { apiKey, ip, memoryStore, rateLimit, user } from "spillway/fastify";

const app = Fastify();
await app.register(rateLimit);
await app.register(rateLimit, { store: memoryStore() });
await app.register(rateLimit, { rules: [{ limit: 5, window: "1m", cost: (request) => request.url.length }] });
await app.register(rateLimit, {
  limit: 5,
  window: "1m",
  hook: "preHandler",
  key: [ip(), (request) => request.hostname, apiKey({ verify: (_, request) => request.id })],
  respond: (request, reply, decision) => reply.send({ url: request.url, wait: decision.retryAfterMs }),
});

app.get("/health", { config: { rateLimit: false } }, async () => "ok");
app.post<{ Body: { rows: number } }>(
  "/export",
  { config: { rateLimit: { limit: 5, window: "1m", key: (request) => request.hostname, inherit: false } } },
  async (request) => {
    await request.rateLimit.settle(request.body.rows);
    return app.rateLimiter.peekRequest(request);
  },
);

// @ts-expect-error: the request is Fastify's, not `any`
user((request) => request.nothing);
// @ts-expect-error: there is no such option
app.get("/", { config: { rateLimit: { max: 5 } } }, async () => "ok");
