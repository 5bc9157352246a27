import type { FleetReport, FleetResult, Strategy } from "../src/playground/messages.ts";
import { byId, checkBounds, count, element, field, figures, settingsOf } from "./dom.ts";
import { ask, refresher } from "./server.ts";

const ABOUT: Record<Strategy, [title: string, code: string]> = {
  "per-server": ["Each counts alone", "memoryStore()"],
  divided: ["Each takes a fifth", "memoryStore({ instances: 5 })"],
  redis: ["Redis", "redisStore({ client, instances: 5 })"],
  hybrid: ["Hybrid", "hybridStore({ client, instances: 5 })"],
};

const form = byId<HTMLFormElement>("fleet-form");
const cut = field(form, "cut") as HTMLInputElement;

const refresh = refresher("fleet", async () => {
  cut.ariaChecked = String(cut.checked);
  checkBounds(form);
  show(await ask<FleetReport>("fleet", settingsOf(form)));
});

function show({ limit, sent, results }: FleetReport): void {
  const hasRedis = results.some(({ strategy }) => strategy === "redis");
  byId("no-redis").hidden = hasRedis;
  cut.disabled = !hasRedis;
  field(form, "onStoreError").disabled = !hasRedis;

  const shares = new Intl.ListFormat("en-GB").format(sent.map(count));
  byId("fleet-summary").textContent =
    `The servers got ${shares} requests. The upright line marks the limit of ${count(limit)}.`;
  const scale = Math.max(limit * 1.1, ...results.map(({ admitted }) => admitted));
  byId("strategies").replaceChildren(...results.map((result) => strategyRow(result, limit, scale)));
}

function strategyRow(result: FleetResult, limit: number, scale: number): HTMLElement {
  const { strategy, admitted, refused, degraded, redisCalls } = result;
  const [title, code] = ABOUT[strategy];
  const bar = element("div", admitted > limit ? "bar over" : "bar");
  bar.style.setProperty("--admitted", `${(100 * admitted) / scale}%`);
  bar.style.setProperty("--limit", `${(100 * limit) / scale}%`);
  const outage = degraded > 0 ? `. No link: ${count(degraded)} decided without Redis` : "";

  const article = element(
    "article",
    "result",
    element("div", "", element("h3", "", title), element("code", "hint", code)),
    element("div", "", bar, element("p", "hint", verdict(admitted, limit) + outage)),
    figures({ Refused: refused, "Redis calls": redisCalls, Admitted: admitted }),
  );
  article.ariaLabel = title;
  return article;
}

function verdict(admitted: number, limit: number): string {
  if (admitted === limit) return "Exactly the limit";
  if (admitted < limit) return `${count(limit - admitted)} under the limit`;
  return admitted % limit === 0
    ? `${admitted / limit} times the limit`
    : `${count(admitted - limit)} over the limit`;
}

export function startFleet(): void {
  form.addEventListener("change", refresh);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    refresh();
  });
  refresh();
}
