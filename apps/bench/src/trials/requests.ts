import assert from "node:assert/strict";
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@spillway/testkit";
import { type Framework, type Guard, serve } from "../contenders/apps/index.ts";
import { assertNoFallback } from "../contenders/spillway.ts";
import type { Contender, Figures } from "../harness/row.ts";
import { backendFor, type Place } from "./backend.ts";
import { ipv4, TENANTS } from "./callers.ts";
import { listen } from "./listen.ts";
import { cpuUs } from "./usage.ts";
import { CONNECTIONS, type Header, startWrk } from "./wrk.ts";

export interface Traffic {
  place?: Place;
  headers?: Header[];
  addressOf?: (connection: number) => string;
  /** What the X-RateLimit headers of all the addresses must add up to. False if they cannot show it. */
  used?: ((handled: number) => number) | false;
}

export const LAYER_HEADERS: Header[] = [
  ["x-key", "sk_live_%010d", 1000],
  ["x-user", "user_%d", 1000],
  ["x-tenant", "tenant_%d", TENANTS],
];

const WARM_UP_REQUESTS = 10_000;

async function usedByNextAddress(port: number): Promise<number> {
  const layers = Object.fromEntries(LAYER_HEADERS.map(([name]) => [name, "probe"]));
  const request = get({ host: "127.0.0.1", port, agent: false, headers: layers });
  const [response]: IncomingMessage[] = await once(request, "response");
  const { headers } = response.resume();
  return Number(headers["x-ratelimit-limit"]) - Number(headers["x-ratelimit-remaining"]);
}

/** Measures the CPU time that this process spends on a request. */
export function requests(framework: Framework, guard: Guard, traffic: Traffic = {}): Contender {
  const { place = "memory", headers = [], addressOf = ipv4, used = (handled) => handled } = traffic;
  return async () => {
    const backend = await backendFor(place);
    let handled = 0;
    const { server, limiter } = await serve(framework, guard, backend, () => handled++);

    // Each connection is a caller of its own. From one address, a batch for Redis would hold a single key.
    let connections = 0;
    server.prependListener("connection", (socket) => {
      Object.defineProperty(socket, "remoteAddress", { value: addressOf(connections++ % CONNECTIONS) });
    });
    const port = await listen(server);
    const wrk = await startWrk(port, headers);

    async function drain(quietMs: number): Promise<void> {
      wrk.pause();
      for (let seen = -1; seen < handled; await sleep(quietMs)) seen = handled;
    }

    async function turn(ms: number): Promise<Figures> {
      const before = { redis: await backend?.usage(), cpu: cpuUs(), handled };
      wrk.resume();
      await sleep(ms);
      await until(() => handled > before.handled, { interval: 1 });
      await drain(2);
      const count = handled - before.handled;
      const cpu = (cpuUs() - before.cpu) / count;
      if (!backend || !before.redis) return { cpu };
      return { cpu, redisCpu: ((await backend.usage()).cpuUs - before.redis.cpuUs) / count };
    }

    async function verify(): Promise<void> {
      await drain(200);
      if (guard.kind === "bare" || guard.kind === "floor") return;
      if (limiter) {
        assertNoFallback(limiter);
        for (const { allowed } of Object.values(limiter.stats().rules)) assert.equal(allowed, handled);
      }
      if (backend && guard.layered) {
        const callers = LAYER_HEADERS.reduce((sum, [, , count]) => sum + count, CONNECTIONS);
        assert.equal((await backend.usage()).keys, callers, "Redis lacks the keys of some layer.");
      }
      if (!used) return;
      let total = 0;
      for (let probe = 0; probe < CONNECTIONS; probe++) total += await usedByNextAddress(port);
      assert.equal(total, used(handled), `Of ${handled} requests, ${total} were counted.`);
    }

    await until(() => handled >= WARM_UP_REQUESTS, { timeout: 60_000 });
    await drain(20);
    return { turn, verify };
  };
}
