import { randomUUID } from "node:crypto";
import { until } from "@spillway/testkit";
import { expect, it } from "vitest";
import { remaining, tally, times } from "./support/client.js";
import { onEveryFramework, useRedis } from "./support/suite.js";

const redis = useRedis();

onEveryFramework(({ limited, hybridStore }) => {
  const serve = (prefix, rule, app) =>
    limited(
      { name: "api", algorithm: "fixed-window", anchor: "first-request", window: "1h", ...rule },
      { ...app, store: hybridStore({ client: redis.client, prefix, timeout: "20s" }) },
    );

  it("admits no more than the limit over two servers, and lets a caller back in", async () => {
    const prefix = randomUUID();
    const apps = [await serve(prefix, { limit: 300 }), await serve(prefix, { limit: 300 })];
    const statuses = await Promise.all(apps.map((app) => app.inTurn(times(200))));
    expect(tally(statuses.flat())[200]).toBeLessThanOrEqual(300);
    // Unspent leases go back, so the whole limit can be had in the end.
    await until(async () => {
      await apps[0].send();
      return apps[0].handled.length + apps[1].handled.length === 300;
    });
    expect(await apps[0].status()).toBe(429);
    await apps[0].limiter.reset("127.0.0.1");
    expect(remaining(await apps[0].send())).toBe(299);
  });

  it("refunds 304s and settles costs on a busy key", async () => {
    const routes = { "GET /": () => {}, "GET /metered": ({ rateLimit }) => rateLimit.settle(3) };
    const rule = { limit: 100_000, cost: 1, exemptNotModified: true };
    const app = await serve(randomUUID(), rule, { use: ["etag"], routes });
    const { etag } = (await app.send()).headers;
    expect(tally(await app.inTurn(times(100, () => ({ "if-none-match": etag }))))).toEqual({ 304: 100 });
    await app.inTurn(times(100), "GET /metered");
    await app.store.flush();
    await until(async () => (await app.limiter.peek("127.0.0.1")).used === 301);
  });
});
