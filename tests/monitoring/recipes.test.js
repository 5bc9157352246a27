// Runs the recipes of docs/monitoring.md from the page's own text.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { until } from "@spillway/testkit";
import { transform } from "esbuild";
import pino from "pino";
import { createLimiter } from "spillway";
import { expect, it, onTestFinished } from "vitest";
import { burst } from "../core/support/traffic.js";
import { startSdk, startStore } from "./support.js";

const require = createRequire(import.meta.url);
const api = { name: "api", limit: 2, window: "1h" };

/** `declared` holds the values that the sample leaves to the reader's app. */
async function runRecipe(heading, declared) {
  const page = await readFile(new URL("../../docs/monitoring.md", import.meta.url), "utf8");
  const [, source] = page.split(`\n## ${heading}\n`)[1].match(/```ts\n(.*?)```/s);
  const { code } = await transform(source, { loader: "ts", format: "cjs" });
  const scope = { require, module: {}, ...declared };
  new Function(...Object.keys(scope), code)(...Object.values(scope));
}

it("OpenTelemetry", async () => {
  const { meterProvider, collect } = startSdk();
  const { metrics } = require("@opentelemetry/api");
  metrics.setGlobalMeterProvider(meterProvider);
  onTestFinished(() => metrics.disable());
  const limiter = createLimiter(api);
  await runRecipe("OpenTelemetry", { limiter });
  await burst(limiter, 5);
  expect((await collect())["spillway.decisions"].slice(0, 2)).toMatchObject([
    { value: 2, "spillway.outcome": "allowed" },
    { value: 3, "spillway.outcome": "limited" },
  ]);
});

it("pino", async () => {
  const { store, fail, recover } = await startStore();
  const limiter = createLimiter({ ...api, store, ban: { after: 2, within: "1h", for: "2h" } });
  const lines = [];
  const log = pino({ level: "debug" }, { write: (line) => lines.push(JSON.parse(line)) });
  await runRecipe("pino", { limiter, log });
  await burst(limiter, 4, 'ada"\n');
  await fail();
  await limiter.consume("bob");
  await recover();
  await until(async () => !(await limiter.peek("bob")).degraded);

  expect(lines).toMatchObject([
    { msg: "rate limited", rule: "api", key: 'ada"\n', reason: "limited" },
    { msg: "rate limited", reason: "blocked" },
    { msg: "banned", durationMs: 7_200_000 },
    { msg: "rate limit store down", err: { message: expect.stringContaining("NOPERM") } },
    { msg: "rate limit store up", downMs: expect.any(Number) },
  ]);
});

it("Prometheus", async () => {
  const { register } = require("prom-client");
  const limiter = createLimiter({ ...api, store: (await startStore()).store });
  await runRecipe("Prometheus", { limiter });
  await burst(limiter, 3);
  await register.metrics();
  await burst(limiter, 2);

  expect((await register.metrics()).split("\n")).toEqual(
    expect.arrayContaining([
      'spillway_decisions_total{rule="api",shadow="false",outcome="allowed"} 2',
      'spillway_decisions_total{rule="api",shadow="false",outcome="limited"} 3',
      "spillway_store_healthy 1",
      `spillway_store_duration_seconds_count ${limiter.stats().store.calls}`,
    ]),
  );
});
