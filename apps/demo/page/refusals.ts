import type { Refusals } from "../src/playground/messages.ts";
import { byId, row } from "./dom.ts";
import { ask, attempt } from "./server.ts";

let shown = "";

async function refresh(): Promise<void> {
  const refusals = await ask<Refusals>("refusals");
  // Redrawing the same figures would only take the reader's selection away.
  if (shown === JSON.stringify(refusals)) return;
  shown = JSON.stringify(refusals);
  byId("rules").replaceChildren(
    ...refusals.rules.map(({ rule, allowed, refused }) => row(rule, allowed, refused)),
  );
  byId("callers").replaceChildren(
    ...refusals.callers.map(({ key, rule, framework, count }) => row(key, rule, framework, count)),
  );
}

export async function startRefusals(): Promise<void> {
  if (!document.hidden) await attempt("refusals", refresh);
  setTimeout(startRefusals, 1000);
}
