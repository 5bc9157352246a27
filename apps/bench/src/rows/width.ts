// Every other path through Spillway, beside its default one.
import type { AlgorithmName, Limiter, LimiterOptions } from "spillway";
import type { Framework, Guard } from "../contenders/apps/index.ts";
import { QUOTA } from "../contenders/quota.ts";
import { andThen, awaited, spillwayWith, type Usage, withMetrics } from "../contenders/spillway.ts";
import type { Comparison, Row, Schedule } from "../harness/row.ts";
import { ipv4, ipv6, longKey } from "../trials/callers.ts";
import { decisions } from "../trials/decisions.ts";
import { requests, type Visits } from "../trials/requests.ts";
import { type Work, work } from "../trials/subject.ts";
import { callersOf, even } from "../trials/traffic.ts";
import { HTTP_SCHEDULE } from "./adapters.ts";
import { mapValues } from "./map-values.ts";

type Variant = Usage & Partial<Work>;

const SCHEDULE: Schedule = { processes: 1, rounds: 5, turns: 1, turnMs: 40 };

const rule = (options: object) => ({ options: { ...QUOTA, ...options } as LimiterOptions });
const refusing = (options: object): Variant => ({
  ...rule({ limit: 1, ...options }),
  admits: 1,
});
const concurrency = { algorithm: "concurrency", window: undefined };

/** The buckets drain too slowly to hide a lost count, and no window ends during a run. */
const ALGORITHMS: Partial<Record<AlgorithmName, [allowing: object, refusing?: object]>> = {
  "sliding-counter": [{}],
  "fixed-window": [{ anchor: "first-request" }, { anchor: "first-request" }],
  "sliding-log": [{ limit: 100_000 }],
  "token-bucket": [{ limit: 1, burst: 40_000 }],
  gcra: [{ limit: 1, burst: 40_000 }],
  "leaky-bucket": [{ limit: 1, window: "10m", burst: 10_000, maxDelay: "100d" }],
};

const BY_ALGORITHM: Record<string, Variant> = {
  default: {},
  "default, refused": refusing({}),
  ...Object.fromEntries(
    Object.entries(ALGORITHMS).flatMap(([algorithm, [allows, refuses]]) => [
      [algorithm, rule({ algorithm, ...allows })],
      [`${algorithm}, refused`, refusing({ algorithm, ...refuses })],
    ]),
  ),
  "concurrency, refused": refusing(concurrency),
};

function withListener(limiter: Limiter): void {
  limiter.on("limited", () => {});
}

const BY_FEATURE: Record<string, Variant> = {
  default: {},
  "20 rules": {
    options: { rules: Array.from({ length: 20 }, (_, index) => ({ ...QUOTA, name: `r${index}` })) },
  },
  "IPv6 keys": { keyOf: ipv6 },
  "200-character keys": { keyOf: longKey },
  "shadow, over its limit": { ...rule({ limit: 1, shadow: true }), used: () => 1 },
  "ban, in good standing": rule({ ban: { after: 5, within: "1m", for: "1h" } }),
  "ban, banned": refusing({ ban: { after: 2, within: "1m", for: "1h" } }),
  "listener, refused": { ...refusing({}), prepare: withListener },
  otel: { prepare: withMetrics },
};

/** These have no synchronous form, so the default that they stand beside is awaited too. */
const BY_CALL: Record<string, Variant> = {
  default: awaited,
  peek: { call: (limiter) => (key) => limiter.peek(key), used: () => 1 },
  wait: { call: (limiter) => (key) => limiter.wait(key) },
  "consume and settle": {
    call: andThen((limiter, decision) => limiter.settle(decision, 2)),
    used: (sent) => 2 * sent - 1,
  },
  "consume and reset": { call: andThen((limiter, _, key) => limiter.reset(key)), used: () => 1 },
  "concurrency and release": {
    ...rule({ ...concurrency, limit: 100 }),
    call: andThen((limiter, decision) => limiter.release(decision)),
    used: () => 1,
  },
};

const MONTHLY = { name: "plan", window: "month" };

const BY_PLAN_FEATURE = (callers: number): Record<string, Variant> => ({
  default: awaited,
  "calendar month": { ...awaited, ...rule(MONTHLY) },
  "in overage": { ...awaited, ...rule({ ...MONTHLY, limit: 1, overage: Infinity }), admits: Infinity },
  alerts: { ...awaited, ...rule({ ...MONTHLY, alertAt: [0.8, 1] }) },
  overridden: {
    ...awaited,
    ...rule({ limit: 1 }),
    async prepare(limiter) {
      for (let caller = 0; caller < callers; caller++)
        await limiter.override(ipv4(caller), { limit: QUOTA.limit, for: "1d" });
    },
  },
  "window just updated": {
    ...awaited,
    ...rule({ name: "plan" }),
    prepare: (limiter) => limiter.update("plan", { window: "2h" }),
  },
  charge: { call: (limiter) => (key) => limiter.charge(key, 1) },
  "consume and grant": { ...rule(MONTHLY), call: andThen((limiter, _, key) => limiter.grant(key, 1)) },
});

function besideDefault(variants: object, comparison: Omit<Comparison, "of">): Comparison[] {
  const others = Object.keys(variants).filter((name) => name !== "default");
  return others.map((of) => ({ ...comparison, of, against: ["default"], atMost: 2 }));
}

type Variants = Record<string, Variant>;

function inBothStores(
  id: string,
  title: string,
  given: Variants | ((callers: number) => Variants),
  scale = 1,
): Row[] {
  const loads = {
    "in memory": work("memory", even(10_000 * scale)),
    "on Redis, 64 in flight": work("redis", even(2000 * scale), 64),
  };
  return Object.entries(loads).map(([where, load]) => {
    const variants = typeof given === "function" ? given(callersOf(load.traffic)) : given;
    return {
      id: `width/${id}-${load.place}`,
      title: `${title} ${where}`,
      schedule: SCHEDULE,
      contenders: mapValues(variants, (variant) => decisions(spillwayWith(variant), { ...load, ...variant })),
      comparisons: besideDefault(variants, { measure: "time" }),
    };
  });
}

type HttpVariant = Visits & Pick<Guard, "options">;

/** Fastify costs the least itself, so it shows small differences best. */
function overHttp(
  id: string,
  title: string,
  variants: Record<string, HttpVariant>,
  framework: Framework = "fastify",
): Row {
  return {
    id: `width/${id}`,
    title,
    schedule: { ...HTTP_SCHEDULE, rounds: 5 },
    contenders: {
      bare: requests(framework, { kind: "bare" }, variants.default),
      ...mapValues(variants, (variant) =>
        requests(framework, { kind: "spillway", options: variant.options }, variant),
      ),
    },
    comparisons: besideDefault(variants, { measure: "cpu", over: "bare" }),
  };
}

const dialect = (headers: string): HttpVariant => ({ options: { headers }, used: false });
const conditional: Visits = { headers: [["if-none-match", '"v1"', 1]] };

const ADAPTERS: Framework[] = ["express", "koa", "fastify", "nest", "hono", "node", "fetch"];

const IN_EVERY_ADAPTER: Record<string, HttpVariant> = {
  default: { used: false },
  "monthly plan": {
    options: { ...MONTHLY, timeZone: () => "Europe/Paris", overage: 1000, alertAt: [0.8, 1] },
    used: false,
  },
  "draft-12": dialect("draft-12"),
};

export const WIDTH: Row[] = [
  ...inBothStores("algorithms", "Algorithms", BY_ALGORITHM),
  ...inBothStores("features", "Features", BY_FEATURE),
  ...inBothStores("calls", "Other calls", BY_CALL),
  ...inBothStores("selling", "Plans", BY_PLAN_FEATURE),
  ...inBothStores("tenfold", "Plans for ten times the callers", BY_PLAN_FEATURE, 10),
  ...ADAPTERS.map((name) =>
    overHttp(`adapter-${name}`, `Plans and draft 12 in spillway/${name}`, IN_EVERY_ADAPTER, name),
  ),
  overHttp("http", "Fastify, callers and headers", {
    default: {},
    "IPv6 callers": { addressOf: ipv6 },
    "forwarded callers": {
      options: { trustProxy: 1 },
      headers: [["x-forwarded-for", "203.0.113.%d", 250]],
      used: false,
    },
    "200-character keys": {
      options: { key: ({ headers }: { headers: Record<string, string> }) => headers["x-key"] },
      headers: [["x-key", `${"k".repeat(192)}%08d`, 1000]],
      used: false,
    },
    github: { options: { headers: "github" } },
    "draft-6": dialect("draft-6"),
    "draft-7": dialect("draft-7"),
    "draft-8": dialect("draft-8"),
  }),
  overHttp("not-modified", "Fastify, answering 304", {
    default: conditional,
    refunded: { ...conditional, options: { exemptNotModified: true }, used: () => 0 },
  }),
];
