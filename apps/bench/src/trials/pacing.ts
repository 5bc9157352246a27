import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import type { AlgorithmName } from "spillway";
import { onExit } from "../harness/cleanup.ts";
import type { Contender, Figures } from "../harness/row.ts";
import { startBackend } from "./backend.ts";

/** Two processes each start 500 `wait` calls on one key. Gives the time until the last, over `idealMs`. */
export function pacing(algorithm: AlgorithmName, idealMs: number): Contender {
  async function turn(): Promise<Figures> {
    const { server } = await startBackend("redis");
    const pacers = [1, 2].map(() => fork(new URL("pacer.mjs", import.meta.url), [server.url, algorithm]));
    for (const pacer of pacers) onExit(() => pacer.kill());
    const allAnswer = () =>
      Promise.all(pacers.map((pacer) => once(pacer, "message", { signal: AbortSignal.timeout(30_000) })));

    await allAnswer();
    const start = performance.now();
    for (const pacer of pacers) pacer.send("start");
    await allAnswer();
    const lateness = (performance.now() - start) / idealMs;
    for (const pacer of pacers) pacer.kill();
    assert.ok(lateness > 0.99, `It took ${lateness} of the ideal time, so it passed the limit.`);
    return { lateness };
  }
  return async () => ({ turn });
}
