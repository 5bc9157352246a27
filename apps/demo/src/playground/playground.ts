import { fileURLToPath } from "node:url";
import express, { type ErrorRequestHandler, type RequestHandler } from "express";
import { createLimiter } from "spillway";
import { ZodError } from "zod";
import { ACCOUNTS, LOGIN } from "../api/accounts.ts";
import type { Api } from "../api/api.ts";
import { usernameIn } from "../api/service.ts";
import { compare, compareSettings } from "./compare.ts";
import { fleetSettings, runFleet } from "./fleet.ts";
import type { Setup } from "./messages.ts";
import { refill } from "./refill.ts";
import { countRefusals } from "./refusals.ts";
import { sameOriginOnly } from "./same-origin.ts";
import { type ScratchRedis, startScratchRedis } from "./scratch-redis.ts";

/** The build puts the page beside this file's bundle. */
const PAGE = fileURLToPath(new URL("page", import.meta.url));
const CONTENT_POLICY = "default-src 'self'; frame-ancestors 'none'";

export interface PlaygroundOptions {
  apis: Api[];
  host: string;
  redisUrl: string | undefined;
}

/** The page, and the routes under /playground that its controls call. */
export function createPlayground({ apis, host, redisUrl }: PlaygroundOptions) {
  const setup: Setup = {
    callers: ACCOUNTS.map(({ plan, token }) => ({ label: `Token on the ${plan} plan`, token })),
    login: LOGIN,
    store: redisUrl ? "redis" : "memory",
  };

  // Started on first use. After a failure the next run tries again, in case Redis has been installed since.
  let scratch: Promise<ScratchRedis | undefined> | undefined;
  async function scratchUrl(): Promise<string | undefined> {
    scratch ??= startScratchRedis();
    const started = await scratch;
    if (!started) scratch = undefined;
    return started?.url;
  }

  // Not the middleware, which frees a slot when its client leaves: a run goes on to its end regardless.
  const runs = createLimiter({ algorithm: "concurrency", limit: 3 });
  const fleet: RequestHandler = async (req, res) => {
    const settings = fleetSettings.parse(req.body);
    const slot = await runs.consume("fleet");
    try {
      if (slot.allowed) res.json(await runFleet(settings, redisUrl ?? (await scratchUrl())));
      else res.status(429).json({ message: "Three runs are under way. Try again in a moment." });
    } finally {
      await runs.release(slot);
    }
  };

  const controls = express
    .Router()
    .use(sameOriginOnly(host), express.json({ limit: "16kb" }))
    .get("/setup", (_req, res) => res.json(setup))
    .get("/refusals", (_req, res) => res.json(countRefusals(apis)))
    .post("/compare", async (req, res) => res.json(await compare(compareSettings.parse(req.body))))
    .post("/fleet", fleet)
    .post("/refill", async (req, res) => {
      await refill(apis, req.ip ?? "", usernameIn(req.body));
      res.json({ message: "Refilled." });
    })
    .use(explainError);

  const router = express
    .Router()
    .use("/playground", controls)
    .use(
      express.static(PAGE, { setHeaders: (res) => res.setHeader("Content-Security-Policy", CONTENT_POLICY) }),
    );

  return { router, close: async () => (await scratch)?.stop() };
}

const explainError: ErrorRequestHandler = (error, _req, res, _next) => {
  if (error instanceof ZodError) res.status(400).json({ message: error.issues[0].message });
  else res.status(error.status ?? 500).json({ message: error.message });
};
