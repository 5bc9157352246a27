import { until } from "@spillway/testkit";
import { expect, it } from "vitest";
import { remaining, tally, times } from "./support/client.js";
import { onEveryFramework, onEveryStack } from "./support/suite.js";

onEveryStack(({ start, limited }) => {
  it("passes 100 of 200 requests and tells each of the others why and for how long", async () => {
    const app = await limited({ limit: 100, window: "1m" });
    const responses = await Promise.all(times(200, () => app.send()));
    expect(tally(responses)).toEqual({ 200: 100, 429: 100 });
    expect(app.handled).toHaveLength(100);
    for (const { headers, body } of responses.filter(({ status }) => status === 429)) {
      expect(headers["retry-after"]).toMatch(/^[1-9]\d*$/);
      expect(headers["cache-control"]).toBe("no-store");
      expect(headers["content-type"]).toMatch(/^application\/problem\+json/);
      expect(JSON.parse(body)).toEqual({
        type: "https://iana.org/assignments/http-problem-types#quota-exceeded",
        title: "Quota Exceeded",
        status: 429,
        detail: `Too many requests. Try again in ${headers["retry-after"]} seconds.`,
        "violated-policies": ["100-per-1m"],
      });
    }
  });

  it("keeps two middlewares on one store each to its own window", async () => {
    const app = await start({
      use: [
        { limit: 500, window: "1d" },
        { limit: 10, window: "1m" },
      ],
    });
    expect(remaining(await app.send())).toBe(9);
    expect(app.handled[0].rateLimit.rules).toMatchObject([
      { remaining: 499, windowMs: 86_400_000 },
      { remaining: 9, windowMs: 60_000 },
    ]);
  });

  it("charges a request to all of its rules or to none", async () => {
    const app = await limited({
      rules: [
        { name: "burst", limit: 10, window: "1h" },
        { name: "day", limit: 100, window: "1d" },
      ],
    });
    expect(tally(await Promise.all(times(30, () => app.send())))).toEqual({ 200: 10, 429: 20 });
    expect((await app.limiter.peek({ day: "127.0.0.1" })).remaining).toBe(90);
  });

  it("refuses everything at a limit of 0, and says that no wait will help", async () => {
    const app = await limited({ limit: 0, window: "1m" });
    const { status, headers, body } = await app.send();
    expect([status, headers["retry-after"]]).toEqual([429, "60"]);
    expect(JSON.parse(body).detail).toMatch(/never fit/);
  });

  it("skips a rule whose limit is Infinity", async () => {
    const app = await limited({ limit: Infinity, window: "1m" });
    expect((await app.send()).headers).not.toHaveProperty("x-ratelimit-limit");
    expect(app.handled[0].rateLimit).toMatchObject({ allowed: true, rules: [] });
  });

  it("holds a queued request until its turn, and drops it if its client has gone by then", async () => {
    const app = await limited({
      algorithm: "leaky-bucket",
      limit: 1,
      window: "1h",
      burst: 2,
      maxDelay: "2h",
    });
    const once = { connection: "close" };
    await app.send("GET /", once);
    const queued = app.begin();
    await until(() => app.limiter.stats().rules["1-per-1h"].allowed === 2);
    expect(await app.status("GET /", once)).toBe(429);
    queued.destroy();
    await until(
      () => new Promise((resolve) => app.server.getConnections((_, count) => resolve(count === 0))),
    );
    expect(app.handled).toHaveLength(1);
  });
});

onEveryFramework(({ limited, memoryStore }) => {
  const stoppedClock = () => {
    const clock = { ms: 1_800_000_000_000 };
    return Object.assign(clock, { store: memoryStore({ now: () => clock.ms }) });
  };

  it("rounds a wait of 100 ms up to Retry-After: 1", async () => {
    const app = await limited(
      { algorithm: "token-bucket", limit: 10, window: "1s", burst: 100 },
      stoppedClock(),
    );
    const refused = (await Promise.all(times(101, () => app.send()))).filter(({ status }) => status === 429);
    expect(refused.map(({ headers }) => headers["retry-after"])).toEqual(["1"]);
  });

  it("rounds a wait of 1,200 ms up to Retry-After: 2, after which a retry passes", async () => {
    const clock = stoppedClock();
    const app = await limited({ algorithm: "sliding-log", limit: 1, window: "2s" }, clock);
    await app.send();
    clock.ms += 800;
    expect((await app.send()).headers["retry-after"]).toBe("2");
    clock.ms += 2000;
    expect(await app.status()).toBe(200);
  });

  it("starts a leaky bucket's handlers 100 ms apart and refuses what does not fit", async () => {
    const waits = [];
    const sentAt = performance.now();
    const routes = {
      "GET /": ({ rateLimit }) => void waits.push([rateLimit.delayMs, performance.now() - sentAt]),
    };
    const app = await limited(
      { algorithm: "leaky-bucket", limit: 10, window: "1s", burst: 5 },
      { ...stoppedClock(), routes },
    );
    expect(tally(await Promise.all(times(8, () => app.send())))).toEqual({ 200: 5, 429: 3 });
    expect(waits.map(([delayMs]) => delayMs).sort()).toEqual([0, 100, 200, 300, 400]);
    for (const [delayMs, waitedMs] of waits) expect(waitedMs).toBeGreaterThan(delayMs - 2);
  });

  it("never starts the handler of a delayed request whose client has gone", async () => {
    const app = await limited({ algorithm: "leaky-bucket", limit: 5, window: "1s" }, stoppedClock());
    await app.send();
    app.server.once("request", ({ socket }) => setImmediate(() => socket.destroy()));
    app.begin();
    await until(() => app.limiter.stats().rules["5-per-1s"].allowed === 2);
    // This one's turn comes after the other's.
    await app.send();
    expect(app.handled.map(({ rateLimit }) => rateLimit.delayMs)).toEqual([0, 400]);
  });
});
