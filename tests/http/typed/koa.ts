import Koa from "koa";
import { apiKey, ip, memoryStore, rateLimit, user } from "spillway/koa";

const limit = rateLimit({
  store: memoryStore(),
  limit: 5,
  window: "1m",
  key: [
    ip(),
    (ctx) => ctx.get("x-tenant"),
    user((ctx) => ctx.state.account?.id),
    apiKey({ verify: (_, ctx) => ctx.ip }),
  ],
  respond(ctx, decision) {
    ctx.body = { wait: decision.retryAfterMs };
  },
});

new Koa().use(limit).use(async (ctx) => {
  await ctx.state.rateLimit.settle(2);
  // @ts-expect-error: the decision is not `any`
  ctx.state.rateLimit.nothing;
  ctx.body = await limit.limiter.peekRequest(ctx);
});
new Koa<{ account: string }, { db: string }>().use(limit);

// @ts-expect-error: the context is Koa's, not `any`
rateLimit({ limit: 1, window: "1m", key: user((ctx) => ctx.request.nothing) });
