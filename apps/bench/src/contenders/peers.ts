// Each peer's fastest way to a decision. For the middlewares that is their bare store, which skips most of their work.
import type { Options } from "express-rate-limit";
import type { Cluster, Redis } from "ioredis";
import type { RedisReply } from "rate-limit-redis";
import type { Backend } from "../trials/backend.ts";
import { LAYERS, type Layer } from "../trials/callers.ts";
import type { Open, Subject } from "../trials/decisions.ts";
import { LIMIT, WINDOW_MS } from "./quota.ts";

type Peer = (backend: Backend | undefined, work: { keys: number }, prefix?: string) => Promise<Subject>;

function counting<Answer>(
  decide: (key: string) => Answer | Promise<Answer>,
  used: (answer: Answer) => number,
  sync = false,
): Subject<string, Answer> {
  return { sync, decide, used, allowed: (answer) => used(answer) <= LIMIT };
}

export async function rateLimitRedis(client: Redis, prefix: string) {
  const { RedisStore } = await import("rate-limit-redis");
  // A Cluster client would load the script on just one of the nodes.
  const loaders = client.isCluster ? (client as unknown as Cluster).nodes("master") : [client];
  const load = async (args: string[]) =>
    (await Promise.all(loaders.map((node) => node.call("SCRIPT", args))))[0];
  const sendCommand = (command: string, ...args: string[]) =>
    (command === "SCRIPT" ? load(args) : client.call(command, args)) as Promise<RedisReply>;
  return new RedisStore({ prefix, sendCommand });
}

const expressRateLimit: Peer = async (backend, _, prefix = "rl:") => {
  const { MemoryStore } = await import("express-rate-limit");
  const store = backend ? await rateLimitRedis(backend.client, prefix) : new MemoryStore();
  await store.init({ windowMs: WINDOW_MS } as Options);
  return counting(
    (key) => store.increment(key),
    (answer) => answer.totalHits,
  );
};

const fastifyRateLimit: Peer = async (backend, { keys }, prefix = "rl:") => {
  if (backend) {
    const { default: RedisStore } = await import("@fastify/rate-limit/store/RedisStore.js");
    const store = new RedisStore(false, false, backend.client, prefix);
    const decide = (key: string) =>
      new Promise<number>((resolve, reject) => {
        store.incr(
          key,
          (error, answer) => (error ? reject(error) : resolve(answer.current)),
          WINDOW_MS,
          LIMIT,
        );
      });
    return counting(decide, (current) => current);
  }
  const { default: LocalStore } = await import("@fastify/rate-limit/store/LocalStore.js");
  // Its default cache of 5,000 would forget most of the keys.
  const store = new LocalStore(false, false, keys);
  let current = 0;
  const keep = (_: unknown, answer: { current: number }) => {
    current = answer.current;
  };
  const decide = (key: string) => {
    store.incr(key, keep, WINDOW_MS, LIMIT);
    return current;
  };
  return counting(decide, (count) => count, true);
};

const rateLimiterFlexible: Peer = async (backend, _, keyPrefix = "") => {
  const { RateLimiterMemory, RateLimiterRedis } = await import("rate-limiter-flexible");
  const options = { points: LIMIT, duration: WINDOW_MS / 1000, keyPrefix };
  const limiter = backend
    ? new RateLimiterRedis({ ...options, storeClient: backend.client })
    : new RateLimiterMemory(options);
  return counting(
    (key) => limiter.consume(key),
    (answer) => answer.consumedPoints,
  );
};

const hitlimit: Peer = async (backend, _, keyPrefix = "rl:") => {
  const store = backend
    ? (await import("@joint-ops/hitlimit/stores/redis")).redisStore({ url: backend.server.url, keyPrefix })
    : (await import("@joint-ops/hitlimit/stores/memory")).memoryStore();
  return counting(
    (key) => store.hit(key, WINDOW_MS, LIMIT),
    (answer) => answer.count,
    !backend,
  );
};

const redisGcra: Peer = async (backend, _, keyPrefix = "") => {
  const { default: create } = await import("redis-gcra");
  // It refills too slowly to hide a lost count.
  const limiter = create({ redis: backend?.client, keyPrefix, burst: LIMIT, rate: 1, period: WINDOW_MS });
  return counting(
    (key) => limiter.limit({ key }),
    (answer) => LIMIT - answer.remaining,
  );
};

const EVERYWHERE = {
  "express-rate-limit": expressRateLimit,
  "@fastify/rate-limit": fastifyRateLimit,
  "rate-limiter-flexible": rateLimiterFlexible,
};

export const PEERS = {
  memory: { ...EVERYWHERE, "@joint-ops/hitlimit": hitlimit },
  redis: { ...EVERYWHERE, "@joint-ops/hitlimit": hitlimit, "redis-gcra": redisGcra },
  // hitlimit makes its own client, which is never a Cluster one.
  cluster: { ...EVERYWHERE, "redis-gcra": redisGcra },
};

/** One limiter for each layer, all asked at once, which is quicker than a stack of middlewares. */
export function layered(peer: Peer): Open<Record<Layer, string>> {
  return async (backend, work) => {
    const layers = await Promise.all(LAYERS.map((name) => peer(backend, work, `${name}:`)));
    const subject: Subject<Record<Layer, string>, unknown[]> = {
      decide: (keys) => Promise.all(layers.map((layer, index) => layer.decide(keys[LAYERS[index]]))),
      allowed: (answers) => answers.every(layers[0].allowed),
      used: (answers) => Math.min(...answers.map(layers[0].used)),
    };
    return subject;
  };
}
