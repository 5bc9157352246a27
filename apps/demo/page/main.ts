import { startCompare } from "./compare.ts";
import { startFleet } from "./fleet.ts";
import { startRefusals } from "./refusals.ts";
import { attempt } from "./server.ts";
import { startSnippet } from "./snippet.ts";
import { startTryApi } from "./try-api.ts";

for (const select of document.querySelectorAll("select[name=framework]")) {
  select.append(...["Express", "Koa", "Fastify"].map((name) => new Option(name, name.toLowerCase())));
}

startCompare();
startSnippet();
attempt("api", startTryApi);
startFleet();
startRefusals();
