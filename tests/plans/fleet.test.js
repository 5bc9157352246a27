import { fork } from "node:child_process";
import { once } from "node:events";
import { Agent } from "node:http";
import { LIBRARIES, startRedis, startRelay, startTwemproxy, until } from "@spillway/testkit";
import { hybridStore, redisStore } from "spillway";
import { describe, expect, it, onTestFinished } from "vitest";
import { DAY, HOUR, passed } from "../core/support/traffic.js";
import { spread, startFleet, takeDown } from "../fleet/support/fleet.js";
import { leastAcl } from "../fleet/support/least-acl.js";
import { ALONE, forTest, limiterOn, PATIENT, times, untilShared } from "../fleet/support/limiters.js";
import { clientOf } from "../http/support/client.js";

const PLAN = { name: "plan", limit: 10, window: "month" };

async function startServer(settings) {
  const child = fork(new URL("./support/server.js", import.meta.url), [JSON.stringify(settings)]);
  onTestFinished(() => child.kill());
  const [port] = await once(child, "message");
  const report = async () => child.send("report") && (await once(child, "message"))[0];
  return { ...clientOf(port, new Agent({ keepAlive: true, maxSockets: 16 })), report };
}

it("alerts once and bills what was served, on five processes under load whose clocks differ", async () => {
  const redis = await forTest(startRedis());
  const port = Number(new URL(redis.url).port);
  const anchor = Date.now() - DAY;
  const servers = await times(5, (index) => {
    const store = index % 2 ? "hybridStore" : "redisStore";
    return startServer({
      port,
      store,
      anchor,
      library: LIBRARIES[index],
      clockSkewMs: (index - 2) * 20 * DAY,
    });
  });
  const send = (customer, count) =>
    times(count, (index) => servers[index % 5].status("GET /", { "x-customer": customer }));
  const [ofAda] = await Promise.all([send("ada", 400), send("bob", 260), send("eve", 170)]);
  expect(ofAda.filter((status) => status === 200)).toHaveLength(300);

  const reports = await Promise.all(servers.map((server) => server.report()));
  const served = reports.flatMap((report) => report.served);
  const billed = (name) =>
    served.filter(({ customer, overage }) => customer === name && overage > 0).map(({ overage }) => overage);
  const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
  for (const [name, count] of [
    ["ada", 100],
    ["bob", 60],
    ["eve", 0],
  ]) {
    expect(billed(name).sort((a, b) => a - b)).toEqual(upTo(count));
  }
  expect(new Set(served.map(({ windowMs }) => windowMs)).size).toBe(1);
  expect(
    reports
      .flatMap(({ alerts }) => alerts)
      .sort()
      .join(),
  ).toBe("ada 0.5,ada 0.8,ada 1,bob 0.5,bob 0.8,bob 1,eve 0.5,eve 0.8");
}, 60_000);

describe("in an outage", () => {
  async function open(rule) {
    const redis = await forTest(startRedis());
    const limiter = limiterOn(redis.connect(), { rules: [{ ...PLAN, ...rule }] });
    await untilShared(limiter);
    return { redis, limiter };
  }

  it("keeps a caller's override, grant and period, and alerts once Redis knows", async () => {
    const { redis, limiter } = await open({ alertAt: [0.8] });
    const alerts = [];
    limiter.on("threshold", ({ key }) => alerts.push(key));
    const own = { anchor: new Date(Date.now() + HOUR) };
    await limiter.override("ada", { limit: 20, for: "1h" });
    await limiter.grant("ada", 5, own);
    await limiter.consume("ada", own);

    await takeDown(redis, [limiter]);
    expect([await passed(limiter, 30, "ada", own), await passed(limiter, 30, "bob", own)]).toEqual([24, 10]);
    expect(alerts).toEqual([]);
    redis.resume();
    await until(async () => !(await limiter.peek("bob")).degraded && (await limiter.peek("bob")).used === 10);
    for (const key of ["ada", "bob", "bob"]) {
      const { allowed, retryAfterMs } = await limiter.consume(key, own);
      expect([allowed, Math.ceil(retryAfterMs / HOUR)]).toEqual([false, 1]);
    }
    expect(alerts).toEqual(["ada", "bob"]);
  });

  it.each([{ store: redisStore }, { store: hybridStore }])(
    "alerts for a caller who does not come back, on $store.name",
    async ({ store }) => {
      const { redis, fleet } = await startFleet({ store, rules: [{ ...PLAN, limit: 100, alertAt: [0.8] }] });
      const alerts = [];
      for (const limiter of fleet) limiter.on("threshold", (event) => alerts.push(event));
      await spread(fleet, 70, "ada");
      await takeDown(redis, fleet);
      await spread(fleet, 10, "ada");
      redis.resume();
      await until(() => alerts.length > 0);
      await Promise.all(fleet.map((limiter) => limiter.close()));
      expect(alerts).toMatchObject([{ key: "ada", fraction: 0.8, decision: { used: 80, degraded: false } }]);
    },
  );

  it("alerts when the reply that says so comes too late for its request", async () => {
    const redis = await forTest(startRedis());
    const relay = await forTest(startRelay(redis.port));
    const limiter = limiterOn(relay.connect(), { ...ALONE, rules: [{ ...PLAN, alertAt: [0.8] }] });
    const alerts = [];
    limiter.on("threshold", ({ key }) => alerts.push(key));
    await untilShared(limiter);
    // The request is on time, and only the reply is slow.
    const delays = [0, 1200];
    relay.slowDown(() => delays.shift() ?? 0);
    await limiter.consume("ada", { cost: 8 });
    await until(() => alerts.length > 0);
    await untilShared(limiter);
    expect(await limiter.consume("ada")).toMatchObject({ used: 9 });
    expect(alerts).toEqual(["ada"]);
  });

  it.concurrent.each([
    { lost: "the reply that carries the alert", lose: "loseNextReply", before: 7 },
    { lost: "the request that would have raised it", lose: "loseNextRequest", before: 7 },
    { lost: "a reply after another process has alerted", lose: "loseNextReply", before: 8 },
  ])("alerts once when a connection closes on $lost", async ({ lose, before }) => {
    const redis = await forTest(startRedis());
    const relay = await forTest(startRelay(redis.port));
    const options = { ...PATIENT, rules: [{ ...PLAN, alertAt: [0.5, 0.8] }] };
    const [unlucky, other] = [relay, redis].map((way) => limiterOn(way.connect(), options));
    const alerts = [];
    for (const limiter of [unlucky, other])
      limiter.on("threshold", ({ key, fraction }) => alerts.push(`${key} ${fraction}`));
    await untilShared(unlucky);
    await other.consume("ada", { cost: before });

    relay[lose]();
    await unlucky.consume("ada");
    await untilShared(unlucky);
    // This one is looked into later, so its alert shows that the first has been.
    relay.loseNextReply();
    await unlucky.consume("bob", { cost: 5 });
    await until(() => alerts.includes("bob 0.5"));
    await other.consume("ada");
    expect(alerts.sort()).toEqual(["ada 0.5", "ada 0.8", "bob 0.5"]);
  });

  it("shows the overage of each request, for billing", async () => {
    const { redis, fleet } = await startFleet({ rules: [{ ...PLAN, limit: 100, overage: Infinity }] });
    await spread(fleet, 90, "ada");
    await takeDown(redis, fleet, "kill");
    const decisions = await times(50, (index) => fleet[index % 5].consume("ada"));
    expect(decisions.filter(({ overage }) => overage > 0)).toHaveLength(40);
  });

  it("rejects commands, says what took effect, and lets a caller without a limit through", async () => {
    const { redis, limiter } = await open({ onStoreError: "closed" });
    await takeDown(redis, [limiter], "kill");
    for (const [command, text] of [
      [limiter.override("ada", { limit: 5, for: "1h" }), "this process only"],
      [limiter.grant("ada", 5), "nothing was granted"],
      [limiter.blocked(), "unavailable"],
      [limiter.resetAll(), "unavailable"],
    ].map(([command, text]) => [command.catch((error) => error), text])) {
      expect(await command).toMatchObject({
        code: "STORE_UNAVAILABLE",
        message: expect.stringContaining(text),
      });
    }
    expect(await limiter.consume("bob", { limit: Infinity })).toMatchObject({ allowed: true });
  });
});

it("runs every command under the least ACL, and asks for SCAN where that is all it lacks", async () => {
  const redis = await forTest(startRedis());
  const admin = redis.connect();
  await admin.acl("SETUSER", "limiter", "on", ">secret", ...leastAcl.single);
  const limiter = limiterOn(redis.connect({ username: "limiter", password: "secret" }), {
    ...PATIENT,
    rules: [PLAN],
  });
  await limiter.override("ada", { limit: 20, for: "1h" });
  await limiter.grant("ada", 5);
  await limiter.block("ada", "1h");
  expect(await limiter.blocked()).toMatchObject([{ key: "ada" }]);
  await limiter.resetAll();
  expect(await limiter.consume("ada")).toMatchObject({ allowed: true, limit: 10, degraded: false });
  expect(await admin.acl("LOG")).toEqual([]);

  await admin.acl("SETUSER", "limiter", "-scan");
  await expect(limiter.resetAll()).rejects.toThrow("grant +scan");
  expect(await limiter.consume("ada")).toMatchObject({ used: 2, degraded: false });
});

it("says so where a proxy has no SCAN", async () => {
  const proxy = await forTest(startTwemproxy());
  const limiter = limiterOn(proxy.connect(), { ...PATIENT, rules: [PLAN] });
  await expect(limiter.blocked()).rejects.toThrow("direct connection");
});
