import { Octokit } from "@octokit/core";
import { throttling } from "@octokit/plugin-throttling";
import { expect, onTestFinished, test, vi } from "vitest";
import { startDemo } from "../dist/server.mjs";

const START_MS = Date.UTC(2030, 0, 1, 12, 20);
const ROUTE = "GET /repos/spillway/spillway";

test.each(["express", "koa", "fastify"])(
  "Octokit waits out the hour on %s, then succeeds",
  async (framework) => {
    // The client and the demo share this process's clock, so the hour passes at a stroke.
    vi.useFakeTimers({ toFake: ["Date"], now: START_MS });
    onTestFinished(() => vi.useRealTimers());
    const demo = await startDemo({ host: "127.0.0.1", port: 0 });
    onTestFinished(() => demo.close());

    const baseUrl = `${demo.url}/${framework}`;
    const waits = [];
    let statusJustBeforeReset;
    const octokit = new (Octokit.plugin(throttling))({
      baseUrl,
      throttle: {
        // Clients of one id share a scheduler, which would wait for the last test's later clock.
        id: framework,
        retryAfterBaseValue: 0.001,
        async onRateLimit(seconds) {
          waits.push(seconds);
          const retryAtMs = Date.now() + seconds * 1000;
          vi.setSystemTime(START_MS + 3_599_999);
          statusJustBeforeReset = (await fetch(`${baseUrl}/repos/spillway/spillway`)).status;
          vi.setSystemTime(retryAtMs);
          return waits.length === 1;
        },
        onSecondaryRateLimit: () => false,
      },
    });

    await Promise.all(Array.from({ length: 60 }, () => octokit.request(ROUTE)));
    expect(waits).toEqual([]);

    vi.setSystemTime(START_MS + 600_000);
    const { status, headers } = await octokit.request(ROUTE);
    // Fifty minutes of the hour are left, and the plugin adds a second.
    expect(waits).toEqual([3001]);
    expect(statusJustBeforeReset).toBe(429);
    expect([status, headers["x-ratelimit-remaining"]]).toEqual([200, "59"]);
  },
);
