import { randomUUID } from "node:crypto";
import { createLimiter, hybridStore, memoryStore, redisStore, type Store } from "spillway";
import { z } from "zod";
import { redisOptions } from "../redis-options.ts";
import type { FleetReport, FleetResult, Strategy } from "./messages.ts";
import { connect, cut, RedisFailure } from "./redis-link.ts";
import { oneOf, wholeNumber } from "./settings.ts";

/** Each server's percentage of the traffic. */
const SHARES = { even: [20, 20, 20, 20, 20], skewed: [90, 4, 3, 2, 1] };
const SHARED_STORES = { redis: redisStore, hybrid: hybridStore };

export const fleetSettings = z.object({
  limit: wholeNumber("Limit", 5, 5000),
  requests: wholeNumber("Requests", 5, 10_000),
  spread: oneOf("Spread", ["even", "skewed"]),
  cut: z.boolean("Cut needs true or false."),
  onStoreError: oneOf("onStoreError", ["local", "open", "closed"]),
});

type Settings = z.infer<typeof fleetSettings>;
type Run = Settings & { sent: number[]; signal: AbortSignal };

/** Calls `use` with the URL of a Redis. */
export type WithRedis = <Result>(use: (url: string) => Promise<Result>) => Promise<Result>;

/** Sends one caller's requests to five limiters, once for each way of counting. */
export async function runFleet(
  settings: Settings,
  withRedis: WithRedis,
  signal: AbortSignal,
): Promise<FleetReport> {
  const sent = divide(settings.requests, SHARES[settings.spread]);
  const run = { ...settings, sent, signal };
  const results = [
    await runStrategy("per-server", run, () => memoryStore()),
    await runStrategy("divided", run, () => memoryStore({ instances: sent.length })),
  ];
  const report = { limit: settings.limit, sent, results };
  try {
    results.push(await withRedis((url) => runOnRedis("redis", run, url)));
    results.push(await withRedis((url) => runOnRedis("hybrid", run, url)));
    return report;
  } catch (error) {
    if (error instanceof RedisFailure) return { ...report, redisFailure: error.message };
    throw error;
  }
}

async function runOnRedis(strategy: keyof typeof SHARED_STORES, run: Run, url: string): Promise<FleetResult> {
  // These connections belong to this run alone, so cutting them harms nobody else.
  const links = run.sent.map(() => connect(url));
  const cutAll = () => Promise.allSettled(links.map(async (link) => cut(await link)));
  try {
    const clients = await Promise.all(links);
    const storeOf = (server: number) =>
      SHARED_STORES[strategy]({ client: clients[server], ...redisOptions("playground") });
    return await runStrategy(strategy, run, storeOf, run.cut ? cutAll : undefined);
  } finally {
    await cutAll();
  }
}

async function runStrategy(
  strategy: Strategy,
  { sent, limit, onStoreError, signal }: Run,
  storeOf: (server: number) => Store,
  cutLinks?: () => Promise<unknown>,
): Promise<FleetResult> {
  const result: FleetResult = { strategy, admitted: 0, refused: 0, redisCalls: 0 };
  const newCaller = randomUUID();
  let failure: RedisFailure | undefined;
  const limiters = sent.map((_, server) =>
    createLimiter({ name: "fleet", limit, window: "1m", onStoreError, store: storeOf(server) }).on(
      "storeDown",
      ({ error }) => {
        if (result.admittedBeforeCut === undefined) failure ??= new RedisFailure(error.message);
      },
    ),
  );

  async function serve(requests: number, server: number): Promise<void> {
    for (let request = 0; request < requests && !signal.aborted; request++) {
      const { allowed } = await limiters[server].consume(newCaller);
      result[allowed ? "admitted" : "refused"]++;
    }
  }

  await Promise.all(sent.map((requests, server) => serve(Math.ceil(requests / 2), server)));
  if (cutLinks) {
    result.admittedBeforeCut = result.admitted;
    await cutLinks();
  }
  await Promise.all(sent.map((requests, server) => serve(Math.floor(requests / 2), server)));

  // The links stay cut, so what is owed to Redis is dropped here, or closing would warn of it.
  if (cutLinks) await Promise.allSettled(limiters.map((limiter) => limiter.resetAll()));
  await Promise.all(limiters.map((limiter) => limiter.close()));
  signal.throwIfAborted();
  if (failure) throw failure;
  for (const limiter of limiters) result.redisCalls += limiter.stats().store.calls;
  return result;
}

/** Splits a total by percentages. What rounding leaves over goes to the first. */
function divide(total: number, percentages: number[]): number[] {
  const parts = percentages.map((percentage) => Math.floor((total * percentage) / 100));
  parts[0] += total - parts.reduce((sum, part) => sum + part);
  return parts;
}
