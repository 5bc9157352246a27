// What the server tells the page. It imports nothing, since both sides are compiled against it.

export type Framework = "express" | "koa" | "fastify";

export interface Setup {
  callers: { label: string; token: string }[];
  login: { username: string; password: string };
  /** Where the API's counters are. */
  store: "memory" | "redis";
}

export interface Timeline {
  /** Exactly what `createLimiter` was given. */
  options: { algorithm: string; limit: number; window: string; burst?: number };
  /** When each request went through or was refused, in milliseconds from the start. */
  passed: number[];
  delayed: number[];
  refused: number[];
  /** The span of one window's length in which the most requests went through. */
  busiest: { count: number; fromMs: number };
}

export interface Comparison {
  windowMs: number;
  durationMs: number;
  requests: number;
  timelines: Timeline[];
}

export type Strategy = "per-server" | "divided" | "redis" | "hybrid";

export interface FleetResult {
  strategy: Strategy;
  admitted: number;
  refused: number;
  /** Decisions made without Redis. */
  degraded: number;
  redisCalls: number;
}

export interface FleetReport {
  limit: number;
  /** How many requests each server got. */
  sent: number[];
  /** Without a Redis, only the strategies that need none. */
  results: FleetResult[];
}

export interface Refusals {
  rules: { rule: string; allowed: number; refused: number }[];
  callers: { framework: Framework; rule: string; key: string; count: number }[];
}
