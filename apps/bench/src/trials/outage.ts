import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, get, type IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "simple-statistics";
import { serve } from "../contenders/apps/index.ts";
import type { Contender, Figures } from "../harness/row.ts";
import { startBackend } from "./backend.ts";
import { listen } from "./listen.ts";

const PER_SECOND = 500;
const OUTAGE_SECONDS = 4;

/** Times requests that arrive at a steady rate, whether or not earlier ones were answered, while Redis is frozen. */
export function outage(kind: "spillway" | "usual"): Contender {
  async function turn(): Promise<Figures> {
    const backend = await startBackend("redis");
    // Without a timeout on its client the peer never answers. This one equals Spillway's default.
    if (kind === "usual") backend.client = backend.server.connect({ commandTimeout: 250 });
    const { server, limiter } = await serve("express", { kind }, backend, () => {});
    limiter?.on("storeDown", () => {});
    const target = { host: "127.0.0.1", port: await listen(server), agent: new Agent({ keepAlive: true }) };

    async function timeRequest(): Promise<number> {
      const start = performance.now();
      const [response]: IncomingMessage[] = await once(
        get({ ...target, signal: AbortSignal.timeout(10_000) }),
        "response",
      );
      await once(response.resume(), "end");
      assert.equal(response.statusCode, 200);
      return performance.now() - start;
    }

    const timeRequests = (seconds: number) =>
      Promise.all(
        Array.from({ length: seconds * PER_SECOND }, (_, index) =>
          sleep((1000 * index) / PER_SECOND).then(timeRequest),
        ),
      );

    await timeRequests(1);
    // One of Spillway's keys counts its processes.
    assert.ok((await backend.usage()).keys > (limiter ? 1 : 0), "The limiter did not use Redis.");
    backend.server.freeze();
    const times = await timeRequests(OUTAGE_SECONDS);
    if (limiter) assert.equal(limiter.stats().store.healthy, false);
    return {
      p50: quantile(times, 0.5),
      p99: quantile(times, 0.99),
      lateP99: quantile(times.slice(PER_SECOND), 0.99),
    };
  }
  return async () => ({ turn });
}
