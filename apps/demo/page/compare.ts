import type { Chart } from "chart.js";
import type { Comparison, Timeline } from "../src/playground/messages.ts";
import { byId, checkBounds, count, element, field, figures, settingsOf } from "./dom.ts";
import { ask, refresher } from "./server.ts";
import { showSnippet } from "./snippet.ts";
import { drawTimeline } from "./timeline-chart.ts";

const ABOUT: Record<string, [title: string, summary: string]> = {
  "fixed-window": ["Fixed window", "One counter that starts again at each edge."],
  "sliding-log": ["Sliding log", "Exact. It remembers every request."],
  "sliding-counter": ["Sliding counter", "The default. Close to exact with two counters."],
  "token-bucket": ["Token bucket", "Allows a burst, then refills steadily."],
  gcra: ["GCRA", "The token bucket's answers, from arrival times."],
  "leaky-bucket": ["Leaky bucket", "Queues requests and lets them out evenly."],
};

const LOOK_FOR: Record<string, string> = {
  edge: "A full quota just before a window ends, and another just after. The fixed window lets both through.",
  steady:
    "More than the limit, all the time. The first two refuse in blocks; the others spread their refusals out.",
  bursts: "A full quota at a time, a little more often than the limit allows.",
  spike: "Half the limit, then ten times that rate for half a window. See which recovers first.",
  clicks: "Each press is one request, at the moment you press it.",
};

const form = byId<HTMLFormElement>("compare-form");
let clicks: number[] = [];
let charts: Chart[] = [];

const refresh = refresher("compare", async () => {
  const shape = field(form, "shape").value;
  const byHand = shape === "clicks";
  byId("compare-hint").textContent = LOOK_FOR[shape];
  byId("click-controls").hidden = !byHand;
  checkBounds(form);
  const sinceFirst = byHand ? clicks.map((time) => Math.round(time - clicks[0])) : [];
  show(await ask<Comparison>("compare", { ...settingsOf(form), clicks: sinceFirst }));
});

function show(comparison: Comparison): void {
  const { requests, timelines, windowMs } = comparison;
  byId("compare-summary").textContent =
    requests === 0
      ? "Press Send a request, as fast or as slowly as you like"
      : `${count(requests)} sent, against a limit of ${timelines[0].options.limit} in ${windowMs / 1000} s`;

  for (const chart of charts) chart.destroy();
  const rows = timelines.map((timeline) => timelineRow(timeline, windowMs));
  byId("timelines").replaceChildren(...rows.map(({ article }) => article));
  charts = rows.map(({ canvas }, index) => drawTimeline(canvas, timelines[index], comparison));
  showSnippet(timelines.map(({ options }) => options));
}

function timelineRow({ options, passed, delayed, refused, busiest }: Timeline, windowMs: number) {
  const [title, summary] = ABOUT[options.algorithm];
  const canvas = element("canvas", "");
  canvas.role = "img";
  canvas.ariaLabel = `Timeline: ${passed.length} passed, ${delayed.length} delayed, ${refused.length} refused`;
  const article = element(
    "article",
    "result",
    element("div", "", element("h3", "", title), element("p", "hint", summary)),
    element("div", "chart", canvas),
    figures({
      Passed: passed.length,
      Delayed: delayed.length,
      Refused: refused.length,
      [`Most in any ${windowMs / 1000} s`]: busiest.count,
    }),
  );
  article.ariaLabel = title;
  return { article, canvas };
}

export function startCompare(): void {
  form.addEventListener("input", refresh);
  byId("click").addEventListener("click", () => {
    clicks.push(performance.now());
    refresh();
  });
  byId("start-over").addEventListener("click", () => {
    clicks = [];
    refresh();
  });
  refresh();
}
