// Servers of two releases share a Redis during a deploy, so this file changes only with the format's version.
import { startRedis } from "@spillway/testkit";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { EVERY_ALGORITHM } from "./support/every-algorithm.js";
import { limiterOn, PATIENT } from "./support/limiters.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** The start of the key names of the caller "ada". */
const ADA = "spillway:1:{_e5DDUC9V97qwYbN}:";

function doubles(...values) {
  const bytes = Buffer.alloc(8 * values.length);
  for (const [index, value] of values.entries()) bytes.writeDoubleLE(value, 8 * index);
  return bytes;
}

const short = (counter) => Buffer.concat([Buffer.of(0xf8), doubles(...counter)]);

function long(counter, { standing = [0, 0, 0, 0, 0], dead = [], live = [] }) {
  const sizes = Buffer.alloc(8);
  sizes.writeUInt32LE(dead.length, 0);
  sizes.writeUInt32LE(live.length, 4);
  const entries = doubles(...dead.flat(), ...live.flat());
  return Buffer.concat([Buffer.of(0xf9), doubles(...counter, ...standing), sizes, entries]);
}

/**
 * Saved keys. Values hold times, so each is given as of a moment `t`. `saved` is a key with a history, and
 * `reads` what it means. `first` is what a new key holds after a charge of 3 at `t`.
 */
const KEYS = [
  {
    key: "fixed:fw:1d",
    saved: (t) => short([t + HOUR, 7, 0]),
    reads: { used: 7, resetMs: HOUR },
    first: (t) => short([t + DAY, 3, 0]),
  },
  {
    key: "counter:sc:1d",
    // A quarter of the current window is left, so 9 from the last one weigh 2.
    saved: (t) => short([t + DAY + 6 * HOUR, 4, 9]),
    reads: { used: 6, resetMs: DAY },
    first: (t) => short([t + 2 * DAY, 3, 0]),
  },
  {
    key: "log:sl:1d",
    saved: (t) =>
      long([t + DAY - HOUR, 8, 9], {
        dead: [[t - 3 * DAY, 0]],
        live: [
          [t - DAY - HOUR, 1],
          [t - 2 * HOUR, 4],
          [t - HOUR, 6],
        ],
      }),
    reads: { used: 5, resetMs: DAY - HOUR },
    first: (t) => long([t + DAY, 3, 3], { live: [[t, 0]] }),
  },
  ...["bucket:tb:1d", "gcra:g:1d", "queue:lb:1d"].map((key) => ({
    key,
    saved: (t) => short([t + DAY / 2, 4, 10]),
    reads: { used: 5, resetMs: DAY / 2 },
    first: (t) => short([t + 0.3 * DAY, 0, 10]),
  })),
  {
    key: "slots:c:1h",
    saved: (t) => long([t + HOUR / 2, 4, 4], { live: [[t - HOUR / 2, 0]] }),
    reads: { used: 4, resetMs: 1000 },
    // A request takes one slot whatever its cost.
    first: (t) => long([t + HOUR, 1, 1], { live: [[t, 0]] }),
  },
];

let client;
beforeAll(async () => {
  const redis = await startRedis();
  client = redis.connect();
  return redis.stop;
});
beforeEach(() => client.flushall());

function limiterFor(key) {
  const rules = EVERY_ALGORITHM.filter(({ name }) => key.startsWith(`${name}:`));
  return limiterOn(client, { ...PATIENT, rules });
}

/** Redis runs on this machine, so it has the same clock. */
function expectCountdown(actualMs, fromMs, since) {
  expect(actualMs).toBeLessThanOrEqual(fromMs);
  expect(actualMs).toBeGreaterThanOrEqual(fromMs - (Date.now() - since));
}

it.each(KEYS)("reads a saved $key", async ({ key, saved, reads }) => {
  const t = Date.now();
  await client.set(ADA + key, saved(t), "PX", 2 * DAY);
  const limiter = limiterFor(key);
  const { used, resetMs } = await limiter.peek("ada");
  expect(used).toBe(reads.used);
  expectCountdown(resetMs, reads.resetMs, t);

  await limiter.consume("ada");
  expect(await limiter.peek("ada")).toMatchObject({ used: reads.used + 1 });
  await limiter.close();
});

it.each(KEYS)("writes a new $key", async ({ key, first }) => {
  const limiter = limiterFor(key);
  await limiter.consume("ada", { cost: 3 });
  expect(await client.keys("*")).toEqual([ADA + key]);
  const value = await client.getBuffer(ADA + key);
  const expiresAt = value.readDoubleLE(1);
  const t = expiresAt - first(0).readDoubleLE(1);
  expect(value.toString("hex")).toBe(first(t).toString("hex"));
  expect(Math.abs(Date.now() - t)).toBeLessThan(HOUR / 8);
  // Redis may read its clock again to set the key's expiry.
  expect(Math.abs((await client.pexpiretime(ADA + key)) - expiresAt)).toBeLessThan(10_000);
  await limiter.close();
});

it("reads a saved block", async () => {
  const key = "banning:sc:1d";
  const t = Date.now();
  await client.set(ADA + key, long([0, 0, 0], { standing: [t + DAY, t + HOUR, HOUR, 2, 0] }), "PX", DAY);
  const { reason, retryAfterMs } = await limiterFor(key).consume("ada");
  expect(reason).toBe("blocked");
  expectCountdown(retryAfterMs, HOUR, t);
});

it("reads saved strikes, and writes the ban that they lead to", async () => {
  const key = "banning:sc:1d";
  const t = Date.now();
  const counter = [t + 2 * DAY, 1, 0];
  await client.set(
    ADA + key,
    long(counter, { standing: [t + DAY, t - 1, 2 * HOUR, 1, t + HOUR] }),
    "PX",
    2 * DAY,
  );
  expect(await limiterFor(key).consume("ada")).toMatchObject({ reason: "blocked" });

  const value = await client.getBuffer(ADA + key);
  const blockedUntil = value.readDoubleLE(33);
  expectCountdown(blockedUntil - Date.now(), 4 * HOUR, t);
  const standing = [blockedUntil + DAY, blockedUntil, 4 * HOUR, 2, 0];
  expect(value.toString("hex")).toBe(long(counter, { standing }).toString("hex"));
});
