import express, { type RequestHandler } from "express";
import type { Redis } from "ioredis";
import { apiKey, ip, rateLimit, redisStore, user } from "spillway/express";

declare global {
  namespace Express {
    interface Request {
      account?: { id: string; plan: string };
      user?: { id: string };
    }
  }
}

const ACCOUNTS = new Map([["pro-key", { id: "acct_1", plan: "pro" }]]);
const accountIdOf = async (key: string) => ACCOUNTS.get(key)?.id;
const authenticate: RequestHandler = (req, _res, next) => {
  req.account = ACCOUNTS.get(req.get("x-api-key") ?? "");
  req.user = req.account;
  next();
};

/** A policy like GitHub's. */
export function createApp(client: Redis) {
  const app = express();
  const store = redisStore({ client, timeout: "20s" });

  app.use(rateLimit({ store, name: "edge", limit: 1000, window: "1m", advertise: false }));
  app.use(authenticate);
  app.use(
    rateLimit({
      store,
      headers: "github",
      rules: [
        {
          name: "core",
          except: "GET /search",
          key: apiKey({ verify: accountIdOf }),
          limit: 5000,
          window: "1h",
          anonymous: { limit: 60 },
          tier: (req) => req.account?.plan,
          tiers: { pro: { limit: 12_500 } },
          exemptNotModified: "identified",
        },
        { name: "search", match: "GET /search", key: user(), limit: 300, window: "1m", cost: 10 },
        {
          name: "reset",
          match: "POST /password-reset",
          limit: 5,
          window: "1m",
          algorithm: "sliding-log",
          onStoreError: "closed",
        },
      ],
    }),
  );
  app.use((req, res) => void res.json({ rule: req.rateLimit.rule }));
  return app;
}

const limit = rateLimit({
  limit: 5,
  window: "1m",
  key: [
    ip(),
    (req) => req.headers["x-tenant"],
    user((req) => req.body?.name),
    apiKey({ verify: (_, req) => req.ip }),
  ],
  respond: (req, res, decision) => res.json({ path: req.path, wait: decision.retryAfterMs }),
});
express().get("/users/:id", limit, async (req, res) => {
  const id: string = req.params.id;
  await req.rateLimit.settle(id.length);
  res.json(await limit.limiter.peekRequest(req));
});

export const mistakes = () => [
  // @ts-expect-error: there is no limit
  rateLimit({ window: "1m" }),
  // @ts-expect-error: the request is Express's, not `any`
  rateLimit({ limit: 1, window: "1m", key: user((req) => req.nothing) }),
];
