import { type RedisServer, startCluster, startRedis } from "@spillway/testkit";
import type { Redis } from "ioredis";
import { onExit } from "../harness/cleanup.ts";

export type Place = "memory" | "redis" | "cluster";

/** A Redis or a Cluster that one contender has to itself. */
export interface Backend {
  /** A Cluster client passes for this too, as far as the limiters use it. */
  client: Redis;
  server: RedisServer;
  /** Totals so far, over all nodes. */
  usage(): Promise<{ cpuUs: number; scriptCalls: number; keys: number }>;
}

const sumOf = (info: string, pattern: RegExp): number =>
  Array.from(info.matchAll(pattern)).reduce((sum, match) => sum + Number(match[1]), 0);

export async function startBackend(place: "redis" | "cluster"): Promise<Backend> {
  const started = await (place === "redis" ? startRedis() : startCluster());
  onExit(started.stop);
  const nodes = "nodes" in started ? started.nodes : [started];
  const observers = nodes.map((node) => node.connect());
  const client = started.connect() as Redis;
  await client.ping();
  return {
    client,
    server: nodes[0],
    async usage() {
      const info = (await Promise.all(observers.map((observer) => observer.info("all")))).join("\n");
      return {
        cpuUs: 1e6 * sumOf(info, /^used_cpu_(?:sys|user):([\d.]+)/gm),
        scriptCalls: sumOf(info, /^cmdstat_(?:eval|fcall)\w*:calls=(\d+)/gm),
        keys: sumOf(info, /^db0:keys=(\d+)/gm),
      };
    },
  };
}

export const backendFor = async (place: Place): Promise<Backend | undefined> =>
  place === "memory" ? undefined : startBackend(place);
