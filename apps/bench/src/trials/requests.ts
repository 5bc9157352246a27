import assert from "node:assert/strict";
import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@spillway/testkit";
import { type Framework, type Guard, serve } from "../contenders/apps/index.ts";
import { LIMIT } from "../contenders/quota.ts";
import { assertNoFallback } from "../contenders/spillway.ts";
import type { Contender, Figures } from "../harness/row.ts";
import { backendFor, type Client, type Place } from "./backend.ts";
import { ipv4, TENANTS } from "./callers.ts";
import { listen } from "./listen.ts";
import { cpuUs } from "./usage.ts";
import { type Header, startWrk } from "./wrk.ts";

/** Each connection is a new caller, who makes between half this many requests and this many, and leaves. */
export const LONGEST_VISIT = 100;

export interface Visits {
  place?: Place;
  client?: Client;
  headers?: Header[];
  addressOf?: (connection: number) => string;
  /** What the X-RateLimit headers must show as used after so many requests. False if they cannot show it. */
  used?: ((sent: number) => number) | false;
}

export const LAYER_HEADERS: Header[] = [
  ["x-key", "sk_live_%010d", 1000],
  ["x-user", "user_%d", 1000],
  ["x-tenant", "tenant_%d", TENANTS],
];

/** V8 goes on compiling for some 30,000 requests. A slow framework gets fewer, since that is lost in its own cost. */
const WARM_UP = { requests: 30_000, atLeast: 10_000, cpuUs: 1_500_000 };

/** hono-rate-limiter's headers have no X-. */
const figureOf = (response: ServerResponse, name: string) =>
  Number(response.getHeader(`x-ratelimit-${name}`) ?? response.getHeader(`ratelimit-${name}`));
const usedBy = (response: ServerResponse) => figureOf(response, "limit") - figureOf(response, "remaining");

/** Measures the CPU time that this process spends on a request. */
export function requests(framework: Framework, guard: Guard, visits: Visits = {}): Contender {
  const { limit = LIMIT } = guard;
  const { place = "memory", headers = [], addressOf = ipv4, used = (sent) => Math.min(sent, limit) } = visits;
  return async () => {
    const backend = await backendFor(place, visits.client);
    const total = { connections: 0, received: 0, admissible: 0, handled: 0, miscounted: 0, counted: 0 };
    const { server, limiter } = await serve(framework, guard, backend, () => total.handled++);

    const callers = new WeakMap<Socket, { sent: number; willSend: number }>();
    server.prependListener("connection", (socket) => {
      const number = total.connections++;
      Object.defineProperty(socket, "remoteAddress", { value: addressOf(number) });
      callers.set(socket, { sent: 0, willSend: LONGEST_VISIT - ((37 * number) % (LONGEST_VISIT / 2 + 1)) });
    });
    server.prependListener("request", ({ socket }, response) => {
      const caller = callers.get(socket) as { sent: number; willSend: number };
      total.received++;
      if (++caller.sent <= limit) total.admissible++;
      if (caller.sent < caller.willSend) return;
      response.setHeader("connection", "close");
      if (used)
        response.on(
          "finish",
          () => total[usedBy(response) === used(caller.sent) ? "counted" : "miscounted"]++,
        );
    });
    const wrk = await startWrk(await listen(server), headers);

    async function drain(quietMs: number): Promise<void> {
      wrk.pause();
      for (let seen = -1; seen < total.received + total.handled; await sleep(quietMs))
        seen = total.received + total.handled;
    }

    async function turn(ms: number): Promise<Figures> {
      const before = { redis: await backend?.usage(), cpu: cpuUs(), received: total.received };
      wrk.resume();
      await sleep(ms);
      await until(() => total.received > before.received, { interval: 1 });
      await drain(2);
      const count = total.received - before.received;
      const cpu = (cpuUs() - before.cpu) / count;
      if (!backend || !before.redis) return { cpu };
      return { cpu, redisCpu: ((await backend.usage()).cpuUs - before.redis.cpuUs) / count };
    }

    async function verify(): Promise<void> {
      await drain(100);
      assert.equal(total.handled, total.admissible, "The wrong number of requests reached the handler.");
      if (guard.kind === "bare") return;
      if (limiter) assertNoFallback(limiter);
      if (backend && guard.layered) {
        const fewest = LAYER_HEADERS.reduce((sum, [, , count]) => sum + count, total.counted);
        assert.ok((await backend.usage()).keys >= fewest, "Redis lacks the keys of some layer.");
      }
      if (!used) return;
      assert.ok(total.counted > 0 && total.miscounted === 0, `${total.miscounted} callers were miscounted.`);
    }

    const enoughCpu = cpuUs() + WARM_UP.cpuUs;
    const isWarm = () => total.received >= (cpuUs() > enoughCpu ? WARM_UP.atLeast : WARM_UP.requests);
    await until(isWarm, { timeout: 60_000 });
    await drain(20);
    return { turn, verify };
  };
}
