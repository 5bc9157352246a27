import type { RunAside } from "../resilience/census.ts";
import { Health } from "../resilience/health.ts";
import type { KeyPrefixOf } from "../resilience/sightings.ts";
import { Latency } from "./batching/patience.ts";
import { Call, ScriptRunner } from "./batching/script-runner.ts";
import type { Driver } from "./drivers/driver.ts";

/**
 * Runs the store's own operations apart from its batches and its figures. The client routes each, as it has one key.
 * None is urgent, so none has a deadline or wakes a client that connects on first use.
 */
export function runAside(driver: Driver, keyPrefixOf: KeyPrefixOf): RunAside {
  const runner = new ScriptRunner(driver, new Latency(Infinity, Infinity), new Health("Redis"));
  return (operation, check) => {
    if (driver.isAsleep?.() || driver.state() !== "ready") return undefined;
    const call = new Call([{ operation, checks: [check], keyPrefixes: [keyPrefixOf(check)] }]);
    return runner.run(call, false).then(([[result]]) => result);
  };
}
