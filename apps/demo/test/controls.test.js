import { startRedis } from "@spillway/testkit";
import supertest from "supertest";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startDemo } from "../dist/server.mjs";

const COMPARE = { limit: 10, windowSeconds: 10, burst: 10, shape: "edge" };
const FLEET = { limit: 20, requests: 200, spread: "even", cut: false, onStoreError: "local" };

let redis;
let demo;
let site;
beforeAll(async () => {
  redis = await startRedis();
  demo = await startDemo({ host: "127.0.0.1", port: 0, redisUrl: redis.url });
  site = supertest(demo.url);
});
afterAll(async () => {
  await demo.close();
  await redis.stop();
});

const run = (control, settings) => site.post(`/playground/${control}`).send(settings);

describe("settings", () => {
  test.each([
    ["compare", { ...COMPARE, limit: 1e9 }, "Limit needs a whole number from 1 to 20,000."],
    ["compare", { ...COMPARE, windowSeconds: "10" }, "Window needs a whole number from 1 to 2,678,400."],
    ["compare", { ...COMPARE, shape: "constructor" }, "Traffic needs one of"],
    ["compare", { ...COMPARE, clicks: Array(501).fill(0) }, "The timeline holds 500 clicks"],
    ["compare", { ...COMPARE, limit: 1, windowSeconds: 86_400, burst: 20_000 }, "burst"],
    ["fleet", { ...FLEET, requests: 1e9 }, "Requests needs a whole number from 5 to 10,000."],
  ])("%s refuses what is out of bounds (%#)", async (control, settings, message) => {
    expect((await run(control, settings).expect(400)).body.message).toContain(message);
  });

  test.each(["steady", "bursts", "edge", "spike"])(
    "%s traffic runs at both ends of the bounds",
    async (shape) => {
      for (const [limit, windowSeconds, burst] of [
        [1, 31 * 86_400, 50],
        [20_000, 1, 1],
      ]) {
        const { body } = await run("compare", { limit, windowSeconds, burst, shape }).expect(200);
        for (const { algorithm, passed, delayed, refused, busiest } of body.timelines) {
          expect(passed.length + delayed.length + refused.length).toBe(body.requests);
          if (algorithm === "sliding-log") expect(busiest.count).toBe(limit);
          if (algorithm === "sliding-window") expect(busiest.count).toBeLessThanOrEqual(limit);
        }
      }
    },
  );

  test.each([1, 7 * 86_400])(
    "the edge of a window of %i s lets two whole quotas through",
    async (windowSeconds) => {
      const { body } = await run("compare", { ...COMPARE, limit: 1000, windowSeconds }).expect(200);
      expect(body.timelines.find(({ algorithm }) => algorithm === "fixed-window").busiest.count).toBe(2000);
    },
  );

  test("only three runs of the five servers go at once, and the next waits its turn", async () => {
    const client = await redis.connect();
    const connections = async () => (await client.client("LIST")).match(/^id=/gm).length;
    const before = await connections();
    await client.client("PAUSE", 30_000, "WRITE");
    const runs = Array.from({ length: 4 }, () => run("fleet", FLEET).then(({ status }) => status));
    try {
      await expect.poll(connections).toBeGreaterThanOrEqual(before + 15);
      await run("compare", COMPARE);
      expect(await connections()).toBeLessThanOrEqual(before + 15);
    } finally {
      await client.client("UNPAUSE");
    }
    expect(await Promise.all(runs)).toEqual([200, 200, 200, 200]);
  });
});

describe("other sites", () => {
  test.each(["compare", "fleet", "refill"])("cannot trigger %s", async (control) => {
    const settings = { ...COMPARE, ...FLEET };
    await run(control, settings).set("Origin", demo.url).expect(200);
    await run(control, settings).set("Origin", "http://other.example").expect(403);
    await run(control, settings).set({ Host: "other.example", Origin: "http://other.example" }).expect(403);
    await site.post(`/playground/${control}`).type("text").send(JSON.stringify(settings)).expect(415);
  });

  test("cannot frame the page", async () => {
    await site
      .get("/")
      .expect(200)
      .expect("Content-Security-Policy", /frame-ancestors 'none'/);
  });
});

describe("on a Redis that others use", () => {
  test("the demo writes only expiring keys under its prefix", async () => {
    const client = await redis.connect();
    await client.flushall();
    await client.set("theirs", "kept");
    await run("refill", {}).expect(200);
    await run("fleet", FLEET).expect(200);
    // All of them, since an idle store too writes a key, whenever it next counts the processes.
    const frameworks = ["express", "fastify", "hono", "koa", "nest"];
    for (const framework of frameworks) await site.get(`/${framework}/search`).expect(200);

    const written = (await client.keys("*")).filter((key) => key !== "theirs");
    const folders = new Set(written.map((key) => key.split(":", 2).join(":")));
    expect([...folders].sort()).toEqual([...frameworks, "playground"].map((name) => `spillway-demo:${name}`));
    for (const key of written) expect(await client.pttl(key)).toBeGreaterThan(0);
    expect(await client.get("theirs")).toBe("kept");
  });

  test("the switch cuts the five servers' connections and no others", async () => {
    const client = await redis.connect();
    const connections = async () => (await client.client("LIST")).match(/^id=\d+/gm).sort();
    await site.get("/koa/rate_limit").expect(200);
    const before = await connections();
    const { body } = await run("fleet", { ...FLEET, cut: true, onStoreError: "open" }).expect(200);
    expect(body.results.map(({ admittedBeforeCut }) => admittedBeforeCut)).toEqual([
      undefined,
      undefined,
      20,
      20,
    ]);
    expect(body.results[2].admitted).toBe(120);
    await expect.poll(connections).toEqual(before);
  });
});

test("with Redis gone, the API counts locally and password resets fail closed", async () => {
  const doomed = await startRedis();
  onTestFinished(() => doomed.stop());
  const stranded = await startDemo({ host: "127.0.0.1", port: 0, redisUrl: doomed.url });
  onTestFinished(() => stranded.close());
  await doomed.kill();

  const api = supertest(stranded.url);
  await Promise.all(
    ["express", "koa", "fastify"].map(async (framework) => {
      await api.get(`/${framework}/repos/a/b`).expect(200).expect("X-RateLimit-Remaining", "59");
      await api.post(`/${framework}/password-reset`).send({}).expect(503);
    }),
  );
  const { body } = await api.post("/playground/fleet").send(FLEET).expect(200);
  expect(body.results.map(({ strategy }) => strategy)).toEqual(["per-server", "divided"]);
  expect(body.redisFailure).toContain("ECONNREFUSED");
  const quota = await api.post("/playground/quota").send({ framework: "koa", rule: "core", token: "" });
  expect(quota.body).toEqual({ rule: "core", limit: 60, remaining: 59, degraded: true });
});

test("refill also clears the outer limit, which counts every request", async () => {
  const edge = async () =>
    (await run("quota", { framework: "fastify", rule: "edge", token: "" }).expect(200)).body.remaining;
  await site.get("/fastify/rate_limit").expect(200);
  expect(await edge()).toBeLessThan(10_000);
  await run("refill", {}).expect(200);
  expect(await edge()).toBe(10_000);
});
