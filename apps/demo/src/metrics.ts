import { Counter, Gauge, Registry } from "prom-client";
import type { Api } from "./api/api.ts";

/** Prometheus metrics, read from the limiters at each scrape. No caller's key becomes a label. */
export function createMetrics(apis: Api[]): Registry {
  const registry = new Registry();

  new Counter({
    name: "spillway_decisions_total",
    help: "Requests that each rule allowed or refused.",
    labelNames: ["framework", "rule", "outcome"],
    registers: [registry],
    collect() {
      this.reset();
      for (const { framework, limiters } of apis) {
        for (const [rule, counts] of Object.values(limiters).flatMap((limiter) =>
          Object.entries(limiter.stats().rules),
        )) {
          this.inc({ framework, rule, outcome: "allowed" }, counts.allowed);
          this.inc({ framework, rule, outcome: "refused" }, counts.refused);
        }
      }
    },
  });

  new Gauge({
    name: "spillway_store_healthy",
    help: "1 while the store answers, 0 while it is down.",
    labelNames: ["framework"],
    registers: [registry],
    collect() {
      for (const { framework, limiters } of apis) {
        this.set(
          { framework },
          Number(Object.values(limiters).every((limiter) => limiter.stats().store.healthy)),
        );
      }
    },
  });

  return registry;
}
