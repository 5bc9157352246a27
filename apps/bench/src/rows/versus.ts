// Decisions through `createLimiter`, beside the peers.
import { layered, PEERS } from "../contenders/peers.ts";
import { awaited, hybrid, spillwayWith } from "../contenders/spillway.ts";
import type { Comparison, Contender, Row, Schedule } from "../harness/row.ts";
import { DISTANCE_MS } from "../trials/backend.ts";
import { LAYERS, layeredKeys, limitOf } from "../trials/callers.ts";
import { decisions } from "../trials/decisions.ts";
import { openLoop } from "../trials/open-loop.ts";
import { type Open, type Work, work } from "../trials/subject.ts";
import { A_MILLION, ONE_KEY, spent, TEN_THOUSAND } from "../trials/traffic.ts";
import { turnover } from "../trials/turnover.ts";
import { mapValues } from "./map-values.ts";

/** On a shared host one round can take twice as long as the next, so the median needs many. */
const ON_REDIS: Schedule = { processes: 1, rounds: 31, turns: 1, turnMs: 50 };
const IN_MEMORY: Schedule = { processes: 1, rounds: 7, turns: 2, turnMs: 15 };

interface Contest<Key> {
  id: string;
  title: string;
  load: Work<Key>;
  ours: Record<string, Open<Key>>;
  peers: Record<string, Open<Key>>;
  /** Against the best peer, unless they name another. */
  comparisons: Comparison[];
  trial?: (open: Open<Key>, load: Work<Key>) => Contender;
  schedule?: Schedule;
}

/** Auto-pipelining helps the peers from 16 in flight up. On Cluster it may not, so they run both ways there. */
function peersOnBestClient<Key>({ load, peers, trial = decisions }: Contest<Key>): Row["contenders"] {
  const client = load.inFlight >= 16 ? "pipelined" : "ioredis";
  const contenders = mapValues(peers, (open) => trial(open, { ...load, client }));
  if (load.place !== "cluster") return contenders;
  for (const [name, open] of Object.entries(peers)) contenders[`${name}, not pipelined`] = trial(open, load);
  return contenders;
}

function versus<Key>(contest: Contest<Key>): Row {
  const { id, title, load, ours, comparisons, trial = decisions } = contest;
  const peers = peersOnBestClient(contest);
  return {
    id: `peers/${id}`,
    title,
    schedule: contest.schedule ?? (load.place === "memory" ? IN_MEMORY : ON_REDIS),
    contenders: { ...mapValues(ours, (open) => trial(open, load)), ...peers },
    comparisons: comparisons.map((comparison) => ({ against: Object.keys(peers), ...comparison })),
  };
}

/** The same work through node-redis, beside ioredis. */
function onNodeRedis<Key>({ id, title, load, ours }: Contest<Key>): Row {
  const contenders: Row["contenders"] = {};
  const comparisons: Comparison[] = [];
  for (const [store, open] of Object.entries(ours)) {
    for (const client of ["node-redis", "ioredis"] as const)
      contenders[`${store} on ${client}`] = decisions(open, { ...load, client });
    comparisons.push({ ...faster(`${store} on node-redis`, 0.9), against: [`${store} on ioredis`] });
  }
  return { id: `clients/${id}`, title, schedule: ON_REDIS, contenders, comparisons };
}

const faster = (of: string, atLeast?: number): Comparison => ({ measure: "rate", of, atLeast });
const redisCpu: Comparison = { measure: "redisCpu", of: "redisStore" };
const onRedis = { ours: { redisStore: spillwayWith() }, peers: PEERS.redis };
const inMemory = { ours: { consumeSync: spillwayWith() }, peers: PEERS.memory };
const bothCalls = { ...inMemory.ours, consume: spillwayWith(awaited) };

const atLoad = (inFlight: number, atLeast: number, ...more: Comparison[]): Contest<string> => ({
  ...onRedis,
  id: `redis-${inFlight}`,
  title: `Redis, ${inFlight} in flight`,
  load: work("redis", TEN_THOUSAND, inFlight),
  peers: PEERS.charted,
  comparisons: [faster("redisStore", atLeast), ...more],
});

const LOADS = [atLoad(1, 0.85), atLoad(4, 1), atLoad(16, 1.5), atLoad(64, 2.5, redisCpu), atLoad(256, 3)];

const FOUR_RULES = LAYERS.map((name) => ({
  name,
  limit: limitOf(name, TEN_THOUSAND.limit),
  window: TEN_THOUSAND.windowMs,
}));

const FOUR_LAYERS: Contest<ReturnType<typeof layeredKeys>> = {
  id: "redis-layers",
  title: "Redis, 256 in flight, four layers a request",
  load: { ...work("redis", TEN_THOUSAND, 256), keyOf: layeredKeys },
  ours: { redisStore: spillwayWith({ options: { rules: FOUR_RULES } }) },
  peers: mapValues(PEERS.redis, layered),
  comparisons: [faster("redisStore", 4)],
};

const BUSY_KEY: Contest<string> = {
  id: "redis-one-key",
  title: "Redis, 256 in flight, one key",
  load: work("redis", ONE_KEY, 256),
  ours: { ...onRedis.ours, hybridStore: spillwayWith(hybrid) },
  peers: PEERS.redis,
  comparisons: [faster("redisStore", 5), faster("hybridStore", 20)],
};

const CLUSTER: Contest<string> = {
  ...onRedis,
  id: "cluster",
  title: "Cluster of three, 64 in flight",
  load: work("cluster", TEN_THOUSAND, 64),
  peers: PEERS.cluster,
  comparisons: [faster("redisStore", 2), redisCpu],
};

/** Up to this limit, the default algorithm gives each request an entry of its own. */
const LONGEST_LOG = 32;
const SHORT_WINDOW = { ...TEN_THOUSAND, limit: LONGEST_LOG, windowMs: 50 };
const TURNING_OVER = { peers: PEERS.shortWindow, trial: turnover, schedule: ON_REDIS };

const OTHERS: Contest<string>[] = [
  {
    ...onRedis,
    ...TURNING_OVER,
    id: "redis-turnover",
    title: "Redis, 64 in flight, logs that turn over",
    load: work("redis", SHORT_WINDOW, 64),
    comparisons: [faster("redisStore", 2)],
  },
  {
    ...onRedis,
    id: "redis-full-logs",
    title: "Redis, 64 in flight, full logs, all refused",
    load: work("redis", spent(1000, LONGEST_LOG), 64),
    comparisons: [faster("redisStore"), { measure: "bytes", of: "redisStore" }],
  },
  {
    ...onRedis,
    id: "redis-distant",
    title: `Redis ${DISTANCE_MS} ms away, 10,000 arrivals a second`,
    load: work("distant", TEN_THOUSAND),
    trial: openLoop(10_000),
    schedule: { ...ON_REDIS, turnMs: 100 },
    comparisons: (["p50", "p99"] as const).map((measure) => ({ measure, of: "redisStore" })),
  },
  {
    ...inMemory,
    id: "memory-1m",
    title: "Memory, a million callers",
    load: work("memory", A_MILLION),
    ours: bothCalls,
    comparisons: [
      faster("consumeSync", 2),
      faster("consume", 2),
      { measure: "bytes", of: "consumeSync", atMost: 2 / 3 },
    ],
  },
  {
    ...inMemory,
    id: "memory-10k",
    title: "Memory, 10,000 callers",
    load: work("memory", TEN_THOUSAND),
    ours: bothCalls,
    comparisons: [
      faster("consumeSync", 0.75),
      { ...faster("consume", 1), against: ["express-rate-limit", "rate-limiter-flexible"] },
      { measure: "bytes", of: "consumeSync" },
    ],
  },
  {
    ...inMemory,
    ...TURNING_OVER,
    id: "memory-turnover",
    title: "Memory, logs that turn over",
    load: work("memory", SHORT_WINDOW),
    comparisons: [faster("consumeSync")],
  },
  {
    ...inMemory,
    id: "memory-full-logs",
    title: "Memory, full logs, all refused",
    load: work("memory", spent(20_000, LONGEST_LOG)),
    comparisons: [faster("consumeSync"), { measure: "bytes", of: "consumeSync" }],
  },
];

/** The chart's rows, by how many decisions are in flight. */
export const BY_LOAD = new Map(LOADS.map((contest) => [contest.load.inFlight, versus(contest)]));

export const DECISIONS: Row[] = [
  ...BY_LOAD.values(),
  versus(FOUR_LAYERS),
  ...[BUSY_KEY, CLUSTER, ...OTHERS].map(versus),
];

export const CLIENTS: Row[] = [
  ...LOADS.map(onNodeRedis),
  onNodeRedis(FOUR_LAYERS),
  ...[BUSY_KEY, CLUSTER].map(onNodeRedis),
];
