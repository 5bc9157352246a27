import { type AlgorithmName, createLimiter, memoryStore } from "spillway";
import { z } from "zod";
import type { Comparison, Timeline } from "./messages.ts";
import { oneOf, wholeNumber } from "./settings.ts";
import { SHAPES } from "./traffic.ts";

const WINDOWS: AlgorithmName[] = ["fixed-window", "sliding-log", "sliding-counter"];
const BUCKETS: AlgorithmName[] = ["token-bucket", "gcra", "leaky-bucket"];
const START_OVER = "The timeline holds 500 clicks, within an hour of the first. Start over.";

export const compareSettings = z.object({
  limit: wholeNumber("Limit", 1, 200),
  windowSeconds: wholeNumber("Window", 1, 3600),
  burst: wholeNumber("Burst", 1, 200),
  shape: oneOf("Traffic", ["steady", "bursts", "edge", "spike", "clicks"]),
  clicks: z
    .array(z.int(START_OVER).min(0, START_OVER).max(3_600_000, START_OVER))
    .max(500, START_OVER)
    .default([]),
});

/** Sends the same traffic through each algorithm. */
export async function compare(settings: z.infer<typeof compareSettings>): Promise<Comparison> {
  const { limit, windowSeconds, burst, shape, clicks } = settings;
  const windowMs = windowSeconds * 1000;
  const window = `${windowSeconds}s`;
  const arrivals =
    shape === "clicks"
      ? clicks.toSorted(ascending)
      : SHAPES[shape](limit).map((at) => Math.round(at * windowMs));

  const rules = [
    ...WINDOWS.map((algorithm) => ({ algorithm, limit, window })),
    ...BUCKETS.map((algorithm) => ({ algorithm, limit, window, burst })),
  ];
  const timelines = await Promise.all(rules.map((rule) => replay(rule, arrivals, windowMs)));
  const lastMs = Math.max(0, ...arrivals, ...timelines.flatMap(({ delayed }) => delayed));
  const durationMs = Math.max(1, Math.ceil(lastMs / windowMs)) * windowMs;
  return { windowMs, durationMs, requests: arrivals.length, timelines };
}

/** Runs a real limiter on a clock that jumps from one arrival to the next. */
async function replay(
  options: Timeline["options"] & { algorithm: AlgorithmName },
  arrivals: number[],
  windowMs: number,
): Promise<Timeline> {
  // The timeline starts on a fixed window's edge, so that the chart's grid lines are the edges.
  const startMs = Math.floor(Date.now() / windowMs) * windowMs;
  let elapsedMs = 0;
  const limiter = createLimiter({ ...options, store: memoryStore({ now: () => startMs + elapsedMs }) });

  const passed: number[] = [];
  const delayed: number[] = [];
  const refused: number[] = [];
  for (elapsedMs of arrivals) {
    const { allowed, delayMs } = limiter.consumeSync("caller");
    if (!allowed) refused.push(elapsedMs);
    else if (delayMs > 0) delayed.push(elapsedMs + delayMs);
    else passed.push(elapsedMs);
  }
  await limiter.close();
  return { options, passed, delayed, refused, busiest: busiestSpan([...passed, ...delayed], windowMs) };
}

function busiestSpan(times: number[], lengthMs: number): Timeline["busiest"] {
  const sorted = times.toSorted(ascending);
  let busiest = { count: 0, fromMs: 0 };
  let first = 0;
  for (const [last, time] of sorted.entries()) {
    while (time - sorted[first] >= lengthMs) first++;
    const count = last - first + 1;
    if (count > busiest.count) busiest = { count, fromMs: sorted[first] };
  }
  return busiest;
}

function ascending(a: number, b: number): number {
  return a - b;
}
