import Fastify, { type FastifyRequest } from "fastify";
import {
  apiKey,
  type Extractors,
  ip,
  memoryStore,
  type RateLimitRule,
  rateLimit,
  user,
} from "spillway/fastify";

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

user((request: FastifyRequest<{ Body: { username: string } }>) => request.body.username);

function sharedPolicy<Req extends { method: string }>(
  keys: Pick<Extractors<Req>, "user">,
): RateLimitRule<Req>[] {
  return [{ limit: 5, window: "1m", key: keys.user(), cost: ({ method }) => (method === "GET" ? 1 : 5) }];
}
await app.register(rateLimit, { rules: sharedPolicy({ user }) });

// @ts-expect-error: a function may narrow the request, but not take something else
user((request: string) => request);
// @ts-expect-error: the request is Fastify's, not `any`
user((request) => request.nothing);
// @ts-expect-error: there is no such option
app.get("/", { config: { rateLimit: { max: 5 } } }, async () => "ok");
