// Each adapter under wrk, beside the bare framework, the floor and the framework's usual limiter.
import type { Framework, Guard } from "../contenders/apps/index.ts";
import type { Comparison, Row, Schedule } from "../harness/row.ts";
import { LAYER_HEADERS, requests } from "../trials/requests.ts";
import { mapValues } from "./map-values.ts";

export const HTTP_SCHEDULE: Schedule = { processes: 2, rounds: 8, turns: 6, turnMs: 30 };

const FRAMEWORKS: { id: Framework; title: string; usual: string; hitlimit: boolean }[] = [
  { id: "express", title: "Express", usual: "express-rate-limit", hitlimit: true },
  { id: "koa", title: "Koa", usual: "koa-ratelimit", hitlimit: false },
  { id: "fastify", title: "Fastify", usual: "@fastify/rate-limit", hitlimit: true },
];

function forEachFramework(
  section: string,
  place: "memory" | "redis",
  layered: boolean,
  atMost?: number,
): Row[] {
  return FRAMEWORKS.map(({ id, title, usual, hitlimit }) => {
    const traffic = { headers: layered ? LAYER_HEADERS : [] };
    const limiters: Record<string, Guard["kind"]> = { spillway: "spillway", [usual]: "usual" };
    if (hitlimit && place === "memory" && !layered) limiters["@joint-ops/hitlimit"] = "hitlimit";
    const added = (of: string, rival: string): Comparison => ({
      measure: "cpu",
      of,
      against: [rival],
      over: "bare",
    });
    return {
      id: `${section}/${id}-${place}${layered ? "-layers" : ""}`,
      title: `${title}, ${layered ? "four layers" : "one rule"}, ${place === "memory" ? "in memory" : "on Redis"}`,
      schedule: atMost ? HTTP_SCHEDULE : { ...HTTP_SCHEDULE, processes: 1 },
      contenders: {
        bare: requests(id, { kind: "bare" }, traffic),
        floor: requests(id, { kind: "floor" }, traffic),
        ...mapValues(limiters, (kind) => requests(id, { kind, layered }, { ...traffic, place })),
      },
      comparisons: [
        { ...added("spillway", usual), atMost },
        ...Object.keys(limiters)
          .slice(2)
          .map((other) => added("spillway", other)),
        added("floor", usual),
        { measure: "cpu", of: "bare" },
      ],
    };
  });
}

export const ADAPTER_TARGETS: Row[] = [
  ...forEachFramework("targets", "memory", false, 1 / 2),
  ...forEachFramework("targets", "redis", false, 1 / 2),
  ...forEachFramework("targets", "redis", true, 1 / 3),
];

export const LAYERS_IN_MEMORY: Row[] = forEachFramework("width", "memory", true);
