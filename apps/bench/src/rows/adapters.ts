// Each adapter under wrk, beside the bare framework and the framework's other limiters.
import type { Framework, Guard } from "../contenders/apps/index.ts";
import type { Comparison, Row, Schedule } from "../harness/row.ts";
import { LAYER_HEADERS, LONGEST_VISIT, requests } from "../trials/requests.ts";
import { mapValues } from "./map-values.ts";

/** A turn's noise hardly falls with its length, so there are many short ones. */
export const HTTP_SCHEDULE: Schedule = { processes: 1, rounds: 15, turns: 6, turnMs: 10 };

const FRAMEWORKS: { id: Framework; title: string; usual: string; hitlimit: boolean }[] = [
  { id: "express", title: "Express", usual: "express-rate-limit", hitlimit: true },
  { id: "koa", title: "Koa", usual: "koa-ratelimit", hitlimit: false },
  { id: "fastify", title: "Fastify", usual: "@fastify/rate-limit", hitlimit: true },
];

/** Their usual limiters are measured with one rule only. */
const MORE_FRAMEWORKS: typeof FRAMEWORKS = [
  { id: "nest", title: "Nest", usual: "@nestjs/throttler", hitlimit: false },
  { id: "hono", title: "Hono", usual: "hono-rate-limiter", hitlimit: false },
];

function forEachFramework(
  section: string,
  place: "memory" | "redis",
  layered: boolean,
  atMost?: number,
): Row[] {
  return (layered ? FRAMEWORKS : [...FRAMEWORKS, ...MORE_FRAMEWORKS]).map(
    ({ id, title, usual, hitlimit }) => {
      const visits = { headers: layered ? LAYER_HEADERS : [] };
      const peers: Record<string, Guard["kind"]> = { [usual]: "usual" };
      if (hitlimit && place === "memory" && !layered) peers["@joint-ops/hitlimit"] = "hitlimit";
      const guarded = (kind: Guard["kind"]) =>
        requests(
          id,
          { kind, layered, limit: LONGEST_VISIT },
          { ...visits, place, client: kind === "spillway" ? "ioredis" : "pipelined" },
        );
      const added: Comparison = {
        measure: "cpu",
        of: "spillway",
        against: Object.keys(peers),
        over: "bare",
        atMost,
      };
      return {
        id: `${section}/${id}-${place}${layered ? "-layers" : ""}`,
        title: `${title}, ${layered ? "four layers" : "one rule"}, ${place === "memory" ? "in memory" : "on Redis"}`,
        schedule: HTTP_SCHEDULE,
        contenders: {
          bare: requests(id, { kind: "bare" }, visits),
          spillway: guarded("spillway"),
          ...mapValues(peers, guarded),
        },
        comparisons: [added],
      };
    },
  );
}

/** The server has one core, so a third of the time for each refusal is three times the refusals a second. */
const FLOOD: Row = {
  id: "peers/wrapped-express-refused",
  title: "Express inside spillway/node, refusing a flood",
  schedule: HTTP_SCHEDULE,
  contenders: {
    spillway: requests("wrapped-express", { kind: "spillway", limit: 1 }),
    "express-rate-limit": requests("express", { kind: "usual", limit: 1 }),
  },
  comparisons: [{ measure: "cpu", of: "spillway", against: ["express-rate-limit"], atMost: 1 / 3 }],
};

export const ADAPTERS: Row[] = [
  ...forEachFramework("peers", "memory", false, 0.9),
  ...forEachFramework("peers", "redis", false, 0.5),
  FLOOD,
];

export const LAYERED_ADAPTERS: Row[] = [
  ...forEachFramework("width", "memory", true),
  ...forEachFramework("width", "redis", true),
];
