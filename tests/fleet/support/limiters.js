import { setTimeout as sleep, setImmediate as turn } from "node:timers/promises";
import { until } from "@spillway/testkit";
import { createLimiter, redisStore } from "spillway";
import { afterTest } from "../../support/running-test.js";

export { afterTest };

/** With a fixed share, a store has no keys or round trips of its own to count the processes. */
export const ALONE = { instances: 1 };

/** Store options for tests that are not about the timeout, so that a busy machine is never an outage. */
export const PATIENT = { timeout: "10s", ...ALONE };

/** A rule that no test outlasts, so its count is simply what was charged. */
export const HOURLY = { name: "api", limit: 1000, window: "1h" };

/** Stops a server or a relay when the test ends. */
export async function forTest(starting) {
  const started = await starting;
  afterTest(started.stop);
  return started;
}

/** A limiter on this client. `events` lists its outages and recoveries. */
export function limiterOn(client, { rules = [HOURLY], store = redisStore, ...storeOptions } = PATIENT) {
  const limiter = createLimiter({ store: store({ client, ...storeOptions }), rules });
  const events = [];
  for (const name of ["storeDown", "storeUp"]) limiter.on(name, (event) => events.push({ name, ...event }));
  return Object.assign(limiter, { events });
}

/** What Redis itself holds for a key, read through a new client. */
export async function usedIn(server, key, rules = [HOURLY]) {
  const client = server.connect();
  const decision = await limiterOn(client, { ...PATIENT, rules }).peek(key);
  client.disconnect();
  if (decision.degraded) throw new Error("Redis did not answer.");
  return decision.used;
}

/** Resolves once Redis decides for this key. It spends nothing. */
export const untilShared = (limiter, key = "anyone") =>
  until(async () => !(await limiter.peek(key)).degraded);

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

export const countAllowed = (decisions) => decisions.filter(({ allowed }) => allowed).length;
export const countDegraded = (decisions) => decisions.filter(({ degraded }) => degraded).length;
export const eventNames = (limiter) => limiter.events.map(({ name }) => name);

/**
 * Whether the promise settles within this time, not counting what a busy machine takes away. When the process
 * is held up, the store loses that time and grants Redis as much again, so the same is allowed here.
 * With 0, it has to settle without any timer or reply.
 */
export async function settlesWithin(ms, promise) {
  const STEP_MS = 5;
  let settled = false;
  promise.then(() => {
    settled = true;
  });
  await turn();
  for (let leftMs = ms; leftMs > 0 && !settled; ) {
    const start = performance.now();
    await sleep(STEP_MS);
    const tookMs = performance.now() - start;
    leftMs -= tookMs - 2 * Math.max(0, tookMs - 2 * STEP_MS);
    await turn();
  }
  return settled;
}

/** Keeps the event loop from turning, as a long garbage collection would. */
export function stall(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Lists the process's warnings until the test ends. */
export function collectWarnings() {
  const warnings = [];
  const collect = (warning) => warnings.push(warning);
  process.on("warning", collect);
  afterTest(() => process.off("warning", collect));
  return warnings;
}
