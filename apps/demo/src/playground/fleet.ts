import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Redis } from "ioredis";
import { createLimiter, hybridStore, memoryStore, redisStore, type Store } from "spillway";
import { z } from "zod";
import { redisOptions } from "../redis-options.ts";
import type { FleetReport, FleetResult, Strategy } from "./messages.ts";
import { oneOf, wholeNumber } from "./settings.ts";

/** Each server's percentage of the traffic. */
const SHARES = { even: [20, 20, 20, 20, 20], skewed: [90, 4, 3, 2, 1] };
const instances = SHARES.even.length;

export const fleetSettings = z.object({
  limit: wholeNumber("Limit", 5, 5000),
  requests: wholeNumber("Requests", 5, 10_000),
  spread: oneOf("Spread", ["even", "skewed"]),
  cut: z.boolean("Cut needs true or false."),
  onStoreError: oneOf("onStoreError", ["local", "open", "closed"]),
});

type Settings = z.infer<typeof fleetSettings>;

/** Sends one caller's requests to five limiters, once for each way of counting. */
export async function runFleet(settings: Settings, redisUrl: string | undefined): Promise<FleetReport> {
  const sent = divide(settings.requests, SHARES[settings.spread]);
  const run = (strategy: Strategy, storeOf: (server: number) => Store) =>
    runStrategy(strategy, storeOf, sent, settings);

  const results = [
    await run("per-server", () => memoryStore()),
    await run("divided", () => memoryStore({ instances })),
  ];
  if (redisUrl) {
    // These connections belong to this run alone, so cutting them harms nobody else.
    const clients = await Promise.all(sent.map(() => connect(redisUrl)));
    const shared = (server: number) => ({
      client: clients[server],
      instances,
      ...redisOptions("playground"),
    });
    try {
      if (settings.cut) await Promise.all(clients.map(cut));
      results.push(await run("redis", (server) => redisStore(shared(server))));
      results.push(await run("hybrid", (server) => hybridStore(shared(server))));
    } finally {
      await Promise.all(clients.map(cut));
    }
  }
  return { limit: settings.limit, sent, results };
}

async function runStrategy(
  strategy: Strategy,
  storeOf: (server: number) => Store,
  sent: number[],
  { limit, onStoreError }: Settings,
): Promise<FleetResult> {
  const result = { strategy, admitted: 0, refused: 0, degraded: 0, redisCalls: 0 };
  const newCaller = randomUUID();

  async function serve(requests: number, server: number): Promise<void> {
    const limiter = createLimiter({
      name: "fleet",
      limit,
      window: "1m",
      onStoreError,
      store: storeOf(server),
    });
    // The page reports the outage, so the terminal need not.
    limiter.on("storeDown", () => {});
    for (let request = 0; request < requests; request++) {
      const { allowed, degraded } = await limiter.consume(newCaller);
      result[allowed ? "admitted" : "refused"]++;
      if (degraded) result.degraded++;
    }
    await limiter.close();
    result.redisCalls += limiter.stats().store.calls;
  }

  await Promise.all(sent.map(serve));
  return result;
}

/** Splits a total by percentages. What rounding leaves over goes to the first. */
function divide(total: number, percentages: number[]): number[] {
  const parts = percentages.map((percentage) => Math.floor((total * percentage) / 100));
  parts[0] += total - parts.reduce((sum, part) => sum + part);
  return parts;
}

/** Tries once. A Redis that cannot be reached shows in the results, as a cut link does. */
async function connect(url: string): Promise<Redis> {
  const patience = { connectTimeout: 2000, commandTimeout: 2000, retryStrategy: () => null };
  const client = new Redis(url, { lazyConnect: true, ...patience }).on("error", () => {});
  await client.connect().catch(() => {});
  return client;
}

async function cut(client: Redis): Promise<void> {
  if (client.status === "end") return;
  client.disconnect();
  await once(client, "end").catch(() => {});
}
