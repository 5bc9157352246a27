import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { startRedis } from "@spillway/testkit";
import { memoryStore, redisStore } from "spillway";
import { afterAll, beforeAll, describe, onTestFinished, TestRunner, vi } from "vitest";
import { clientOf, http2ClientOf } from "./client.js";
import { FRAMEWORKS } from "./frameworks.js";
import { UNFIT } from "./hosts/unfit.js";

const frameworks = new Map();
for (const [name, load] of Object.entries(FRAMEWORKS)) frameworks.set(name, await load());

/** Listens on a free loopback port until the test ends. */
export async function listen(server, http2 = false) {
  server.prependListener("request", ({ headers, socket }) => {
    if (headers["x-test-peer"])
      Object.defineProperty(socket, "remoteAddress", { value: headers["x-test-peer"] });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = (http2 ? http2ClientOf : clientOf)(server.address().port);
  onTestFinished(async () => {
    server.close();
    // Node's client runs out of memory if its session is destroyed in the turn in which a stream has closed.
    if (http2) await nextTurn().then(() => client.session.destroy());
    else server.closeAllConnections();
  });
  return client;
}

/** Starts an app as frameworks.js describes it. `handled` lists the requests that reached a handler. */
async function startApp(framework, store, { use = [], routes = { "GET /": () => {} }, ...settings }) {
  const handled = [];
  const errors = [];
  const recording = (handler) => async (call) => {
    handled.push(call);
    return { status: 200, headers: {}, body: "ok", ...(await handler(call)) };
  };
  const recorded = Object.entries(routes).map(([route, value]) => [
    route,
    Array.isArray(value) ? [value[0], recording(value[1] ?? (() => {}))] : recording(value),
  ]);
  const { server, limiters } = await framework.build({
    ...settings,
    store,
    use,
    routes: Object.fromEntries(recorded),
    onError: (error) => void errors.push(error),
  });
  onTestFinished(() => Promise.all(limiters.map((limiter) => limiter.close())));
  return {
    ...(await listen(server, settings.http2)),
    server,
    store,
    limiters,
    limiter: limiters[0],
    handled,
    errors,
  };
}

/** One Redis for the tests of a file. */
export function useRedis() {
  const redis = {
    // Long, since a busy test machine is no outage.
    store: () => redisStore({ client: redis.client, prefix: randomUUID(), timeout: "20s" }),
  };
  beforeAll(async () => {
    redis.server = await startRedis();
    redis.client = redis.server.connect();
    await redis.client.ping();
  });
  afterAll(() => redis.server?.stop());
  return redis;
}

function describeEach(label, openStore, define, extras = {}) {
  const { http2 } = extras;
  for (const [name, framework] of frameworks) {
    if (http2 && !framework.http2) continue;
    const start = (app) => startApp(framework, app.store ?? openStore(), { http2, ...app });
    const limited = (options, app = {}) => start({ ...app, use: [options, ...(app.use ?? [])] });
    describe(`${name}${label}`, () => {
      define({ ...framework.adapter, ...extras, name, start, limited });
      const { tasks } = TestRunner.getCurrentSuite();
      const fit = tasks.filter((task) => !UNFIT[name]?.some((title) => title.test(task.name)));
      tasks.splice(0, Infinity, ...fit);
    });
  }
}

/** Defines tests for every framework. They get its adapter's exports, `start(app)` and `limited(options, app?)`. */
export function onEveryFramework(define) {
  describeEach("", () => memoryStore(), define);
}

/** As `onEveryFramework`, on each store. On Redis, the tests also get `redis`. */
export function onEveryStack(define) {
  const redis = useRedis();
  describeEach(", in memory", () => memoryStore(), define);
  describeEach(", on Redis", redis.store, define, { redis });
}

/** As `onEveryStack`, and again over HTTP/2 where the framework has it. The tests then get `http2`. */
export function onEveryProtocol(define) {
  const redis = useRedis();
  for (const http2 of [false, true]) {
    const protocol = http2 ? " over HTTP/2" : "";
    describeEach(`${protocol}, in memory`, () => memoryStore(), define, { http2 });
    describeEach(`${protocol}, on Redis`, redis.store, define, { http2, redis });
  }
}

/** The codes of the warnings that the process gives during this test. */
export function captureWarnings() {
  const codes = [];
  const spy = vi.spyOn(process, "emitWarning").mockImplementation((_message, options) => {
    if (options?.type === "SpillwayWarning") codes.push(options.code);
  });
  onTestFinished(() => spy.mockRestore());
  return codes;
}

/** A promise that the test resolves, to hold a handler or a store for as long as it likes. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
