// Decisions through `createLimiter`, beside the peers.
import { layered, PEERS } from "../contenders/peers.ts";
import { QUOTA } from "../contenders/quota.ts";
import { awaited, hybrid, spillwayWith } from "../contenders/spillway.ts";
import type { Comparison, Row, Schedule } from "../harness/row.ts";
import type { Place } from "../trials/backend.ts";
import { LAYERS, layeredKeys } from "../trials/callers.ts";
import { decisions, type Open, type Work, work } from "../trials/decisions.ts";
import { mapValues } from "./map-values.ts";

const SCHEDULES: Record<Place, Schedule> = {
  memory: { processes: 3, rounds: 4, turns: 2, turnMs: 30 },
  redis: { processes: 2, rounds: 5, turns: 1, turnMs: 80 },
  cluster: { processes: 3, rounds: 5, turns: 1, turnMs: 150 },
};

/** Comparisons are against the best peer, unless they name another. */
function versus<Key>(
  id: string,
  title: string,
  load: Work<Key>,
  ours: Record<string, Open<Key>>,
  peers: Record<string, Open<Key>>,
  comparisons: Comparison[],
): Row {
  return {
    id,
    title,
    schedule: load.keys > 100_000 ? { processes: 1, rounds: 9, turns: 2, turnMs: 60 } : SCHEDULES[load.place],
    contenders: mapValues({ ...ours, ...peers }, (open) => decisions(open, load)),
    comparisons: comparisons.map((comparison) => ({ against: Object.keys(peers), ...comparison })),
  };
}

const inMemory = { consumeSync: spillwayWith(), consume: spillwayWith(awaited) };
const onRedis = { redisStore: spillwayWith() };
const fourLayers = { rules: LAYERS.map((name) => ({ name, ...QUOTA })) };
const faster = (of: string, atLeast: number): Comparison => ({ measure: "rate", of, atLeast });
const redisCpu: Comparison = { measure: "redisCpu", of: "redisStore" };

export const DECISION_TARGETS: Row[] = [
  versus(
    "targets/redis-64",
    "Redis, 64 in flight, 10,000 keys",
    work("redis", 10_000, 64),
    onRedis,
    PEERS.redis,
    [faster("redisStore", 3), { ...redisCpu, atMost: 0.5 }],
  ),
  versus(
    "targets/redis-one-key",
    "Redis, 256 in flight, one key",
    work("redis", 1, 256),
    onRedis,
    PEERS.redis,
    [faster("redisStore", 5)],
  ),
  versus(
    "targets/redis-layers",
    "Redis, 256 in flight, four layers a request",
    { ...work("redis", 10_000, 256), keyOf: layeredKeys },
    { redisStore: spillwayWith({ options: fourLayers }) },
    mapValues(PEERS.redis, layered),
    [faster("redisStore", 4)],
  ),
  versus("targets/redis-serial", "Redis, 1 in flight", work("redis", 10_000), onRedis, PEERS.redis, [
    faster("redisStore", 0.8),
  ]),
  versus(
    "targets/hybrid",
    "hybridStore, 256 in flight, one key",
    work("redis", 1, 256),
    { hybridStore: spillwayWith(hybrid) },
    PEERS.redis,
    [faster("hybridStore", 20), { measure: "redisCalls", of: "hybridStore", against: [], atMost: 1 }],
  ),
  versus("targets/memory-1m", "Memory, 1,000,000 keys", work("memory", 1_000_000), inMemory, PEERS.memory, [
    faster("consumeSync", 2.5),
    faster("consume", 2.5),
    { measure: "bytes", of: "consumeSync", atMost: 0.5 },
  ]),
  versus("targets/memory-10k", "Memory, 10,000 keys", work("memory", 10_000), inMemory, PEERS.memory, [
    faster("consumeSync", 1),
    faster("consume", 1),
    { ...faster("consumeSync", 2), against: ["express-rate-limit"] },
    { ...faster("consume", 2), against: ["express-rate-limit"] },
  ]),
];

export const CLUSTER: Row = versus(
  "fleet/cluster",
  "Cluster of three, 64 in flight, 10,000 keys",
  work("cluster", 10_000, 64),
  onRedis,
  PEERS.cluster,
  [faster("redisStore", 1), redisCpu],
);
