import { fork } from "node:child_process";
import { once } from "node:events";
import { quantile } from "simple-statistics";
import { onExit } from "../harness/cleanup.ts";
import type { Contender, Figures } from "../harness/row.ts";
import { listen } from "../trials/listen.ts";
import type { APPS, Protection } from "./app.ts";
import { keepApart } from "./cores.ts";
import { abandonWork, type HandlerName, WAIT_MS } from "./handlers.ts";
import { type Answer, arrivalsOf, DEADLINE_MS, HEAVY_CALLER, type Phase } from "./traffic.ts";

export interface Shape {
  framework: keyof typeof APPS;
  handler: HandlerName;
  keepAlive: boolean;
  /** The flood, as a multiple of the capacity. */
  load: number;
}

const CALM = 0.7;
const FLOOD_FROM_MS = 1000;
const FLOOD_TO_MS = 4000;
const SETTLED_MS = 1000;
const END_MS = 5500;

const percent = (part: number, whole: number) => (100 * part) / whole;

/** Serves one run of the clients from a new app in this process. */
async function serve(shape: Shape, protection: Protection, phases: Phase[]) {
  // Every row's process loads this module, and most need no framework.
  const apps = (await import("./app.ts")).APPS;
  const server = await apps[shape.framework](protection, shape.handler, shape.keepAlive);
  server.keepAliveTimeout = 60_000;
  const arrivals = arrivalsOf(phases);
  const flooder = fork(new URL("flooder.mjs", import.meta.url));
  onExit(() => flooder.kill());
  keepApart(flooder.pid as number);
  flooder.send({ port: await listen(server), keepAlive: shape.keepAlive, arrivals });
  const [answers] = (await once(flooder, "message", { signal: AbortSignal.timeout(30_000) })) as [Answer[]];
  server.close().closeAllConnections();
  await abandonWork();
  return arrivals.map((arrival, index) => ({ ...arrival, ...answers[index] }));
}

/** How fast the unprotected app, once warm, works off a short backlog. */
async function capacityOf(shape: Shape): Promise<number> {
  const warmUp = { fromMs: 0, toMs: 300, perSecond: 150 };
  const backlog = { fromMs: 350, toMs: 650, perSecond: 450 };
  const all = await serve(shape, "unprotected", [warmUp, backlog]);
  const ends = served(all.filter(({ atMs }) => atMs >= backlog.fromMs)).map(
    ({ atMs, tookMs }) => atMs + tookMs,
  );
  return (1000 * ends.length) / (Math.max(...ends) - backlog.fromMs - WAIT_MS);
}

/** A calm second, the flood, and for Spillway calm again. */
export function floodTrial(shape: Shape, protection: Protection): Contender {
  async function turn(): Promise<Figures> {
    const capacity = await capacityOf(shape);
    const calm = (fromMs: number, toMs: number) => ({ fromMs, toMs, perSecond: CALM * capacity });
    const all = await serve(shape, protection, [
      calm(0, FLOOD_FROM_MS),
      { fromMs: FLOOD_FROM_MS, toMs: FLOOD_TO_MS, perSecond: shape.load * capacity },
      ...(protection === "spillway" ? [calm(FLOOD_TO_MS, END_MS)] : []),
    ]);
    const between = (fromMs: number, toMs: number) => all.filter(({ atMs }) => atMs >= fromMs && atMs < toMs);
    const flood = between(FLOOD_FROM_MS, FLOOD_TO_MS);
    const light = flood.filter(({ caller }) => caller !== HEAVY_CALLER);
    const figures = {
      capacity,
      goodput: percent(inTime(flood), (capacity * (FLOOD_TO_MS - FLOOD_FROM_MS)) / 1000),
      lightServed: percent(inTime(light), light.length),
    };
    if (protection !== "spillway") return figures;
    return {
      ...figures,
      p99: p99Of(flood),
      lateP99: p99Of(between(FLOOD_FROM_MS + SETTLED_MS, FLOOD_TO_MS)),
      // The last of the calm requests can still be waiting when the flood comes.
      shedCalm: unserved(between(0, FLOOD_FROM_MS - 100)),
      shedAfter: unserved(between(FLOOD_TO_MS + SETTLED_MS, END_MS)),
    };
  }
  return async () => ({ turn });
}

const served = <Each extends Answer>(answers: Each[]) => answers.filter(({ status }) => status === 200);
const unserved = (answers: Answer[]) => answers.length - served(answers).length;
const inTime = (answers: Answer[]) => served(answers).filter(({ tookMs }) => tookMs <= DEADLINE_MS).length;

function p99Of(answers: Answer[]): number {
  const times = served(answers).map(({ tookMs }) => tookMs);
  return times.length > 0 ? quantile(times, 0.99) : Infinity;
}
