// Servers of two releases share a Redis during a deploy, so these layouts never change. A new one gets a new version.
import { hash } from "node:crypto";
import { startRedis } from "@spillway/testkit";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { EVERY_ALGORITHM } from "./support/every-algorithm.js";
import { limiterOn, PATIENT } from "./support/limiters.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** The start of the key names of the caller "ada", in each version. */
const OLD_ADA = "spillway:1:{_e5DDUC9V97qwYbN}:";
const ADA = "spillway:2:{_e5DDUC9V97qwYbN}:";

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

/** Version 2's counter. Its generation is left at 0. */
function counter(kind, windowMs, [expiresAt, used, extra], log = []) {
  const rest = extra === 0 ? [] : [extra, ...log.flat()];
  return Buffer.concat([Buffer.of(0xf5 + kind, 0, 0), doubles(windowMs, expiresAt, used, ...rest)]);
}

/** Version 2's full record. Each counter comes with the height of its log. */
function full({
  pages = [],
  heldUntil = 0,
  status = [0, 0, 0, 0, 0, 0, 0],
  override = [0, 0],
  shownKey = "",
  counters,
}) {
  const sized = (bytes) => Buffer.concat([Buffer.of(bytes.length % 256, bytes.length >> 8), bytes]);
  return Buffer.concat([
    Buffer.of(0xfe, pages.length, 0, 0, 0),
    ...pages.map((page) => Buffer.concat([sized(doubles(...page.flat()))], 1250)),
    Buffer.alloc(4),
    doubles(heldUntil, ...status, ...override),
    Buffer.of(counters.length),
    sized(Buffer.from(shownKey)),
    ...counters.flatMap(([height, value]) => [Buffer.of(height), sized(value)]),
  ]);
}

/**
 * Values hold times, so each is given as of a moment `t`. `saved` is a version 1 key with a history, and `reads` what
 * it means. `first` is what a new version 2 key holds after a charge of 3 at `t`.
 */
const KEYS = [
  {
    key: "window:sc:1d",
    saved: (t) => short([t + DAY + 6 * HOUR, 4, 9]),
    // Units of the old default count from when they are carried over.
    reads: { used: 6, resetMs: DAY },
    first: (t) => counter(0, DAY, [t + DAY, 3, 0]),
  },
  {
    key: "fixed:fw:1d",
    saved: (t) => short([t + HOUR, 7, 0]),
    reads: { used: 7, resetMs: HOUR },
    first: (t) => counter(2, DAY, [t + DAY, 3, 0]),
  },
  {
    key: "counter:sc:1d",
    // A quarter of the current window is left, so 9 from the last one weigh 2.
    saved: (t) => short([t + DAY + 6 * HOUR, 4, 9]),
    reads: { used: 6, resetMs: DAY },
    first: (t) => counter(1, DAY, [t + 2 * DAY, 3, 0]),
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
    first: (t) => counter(5, DAY, [t + DAY, 3, 0]),
  },
  ...Object.entries({ "bucket:tb:1d": 3, "gcra:g:1d": 7, "queue:lb:1d": 4 }).map(([key, kind]) => ({
    key,
    saved: (t) => short([t + DAY / 2, 4, 10]),
    reads: { used: 5, resetMs: DAY / 2 },
    first: (t) => counter(kind, DAY, [t + 0.3 * DAY, 0, 10]),
  })),
  {
    key: "slots:c:1h",
    saved: (t) => long([t + HOUR / 2, 4, 4], { live: [[t - HOUR / 2, 0]] }),
    reads: { used: 4, resetMs: 1000 },
    // A request takes one slot whatever its cost.
    first: (t) => counter(6, HOUR, [t + HOUR, 1, 0]),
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

it.each(KEYS)("reads a version 1 $key", async ({ key, saved, reads }) => {
  const t = Date.now();
  await client.set(OLD_ADA + key, saved(t), "PX", 2 * DAY);
  const limiter = limiterFor(key);
  const { used, resetMs } = await limiter.peek("ada");
  expect(used).toBe(reads.used);
  expectCountdown(resetMs, reads.resetMs, t);

  await limiter.consume("ada");
  expect(await limiter.peek("ada")).toMatchObject({ used: reads.used + 1 });
  await limiter.close();
});

it.each(KEYS)("writes a new record for $key", async ({ key, first }) => {
  const name = ADA + key.split(":")[0];
  const limiter = limiterFor(key);
  await limiter.consume("ada", { cost: 3 });
  expect(await client.keys("*")).toEqual([name]);
  const value = (await client.getBuffer(name)).fill(0, 1, 3);
  const expiresAt = value.readDoubleLE(11);
  const t = expiresAt - first(0).readDoubleLE(11);
  expect(value.toString("hex")).toBe(first(t).toString("hex"));
  expect(Math.abs(Date.now() - t)).toBeLessThan(HOUR / 8);
  // Redis may read its clock again to set the key's expiry, and a log's has an eighth of a window of slack.
  const slackMs = (await client.pexpiretime(name)) - expiresAt;
  expect(slackMs).toBeGreaterThan(-10_000);
  expect(slackMs).toBeLessThan(10_000 + (/window|log|slots/.test(key) ? value.readDoubleLE(3) / 8 : 0));
  await limiter.close();
});

it("reads a saved log", async () => {
  const t = Date.now();
  const log = [
    [t - DAY - HOUR, 3],
    [t - 2 * HOUR, 2],
  ];
  await client.set(`${ADA}window`, counter(0, DAY, [t + DAY - HOUR, 4, 5], log), "PX", DAY);
  const { used, retryAfterMs } = await limiterFor("window:").peek("ada", { cost: 6 });
  expect(used).toBe(6);
  expectCountdown(retryAfterMs, DAY - 2 * HOUR, t);
});

/** The same counter with its log packed. */
function packed(kind, windowMs, figures, log) {
  const entries = doubles(...log.map(([time, units]) => time + units / 2048));
  return Buffer.concat([counter(kind, windowMs, figures), Buffer.of(0), entries]);
}

it.each([
  [2047, packed],
  [2048, counter],
])("adds an entry of %i units to a packed log", async (units, layout) => {
  const t = Date.now();
  const log = [
    [t - 9 * HOUR, 2047],
    [t - 8 * HOUR, 1],
  ];
  const saved = packed(0, DAY, [t + DAY - 4 * HOUR, units, 2048], log);
  await client.set(`${ADA}large`, saved, "PX", DAY);
  const limiter = limiterOn(client, { ...PATIENT, rules: [{ name: "large", limit: 5000, window: "1d" }] });
  expect(await limiter.consume("ada")).toMatchObject({ used: 2049 + units });

  const value = await client.getBuffer(`${ADA}large`);
  const figures = [value.readDoubleLE(11), 1, 2048 + units];
  expect(value.toString("hex")).toBe(
    layout(0, DAY, figures, [...log, [t - 4 * HOUR, units]]).toString("hex"),
  );
  const { retryAfterMs } = await limiter.peek("ada", { cost: 5000 - 1 - units });
  expectCountdown(retryAfterMs, DAY - 8 * HOUR, t);
});

it("reads a saved long log, beside another counter", async () => {
  const t = Date.now();
  const pages = [
    [[t - 4 * HOUR, 1]],
    [
      [t - DAY - HOUR, 3],
      [t - 6 * HOUR, 2],
    ],
  ];
  const root = [
    [t - DAY - HOUR, 5, 2],
    [t - 4 * HOUR, 1, 1],
  ];
  const counters = [
    [0, counter(5, HOUR, [t + HOUR, 9, 0])],
    [1, counter(5, DAY, [t + DAY - HOUR, 4, 6], root)],
  ];
  await client.set(`${ADA}log`, full({ pages, counters }), "PX", DAY);
  const { used, retryAfterMs } = await limiterFor("log:").peek("ada", { cost: 6 });
  expect(used).toBe(7);
  expectCountdown(retryAfterMs, DAY - 4 * HOUR, t);
});

it("reads a version 1 block", async () => {
  const key = "banning:sc:1d";
  const t = Date.now();
  await client.set(OLD_ADA + key, long([0, 0, 0], { standing: [t + DAY, t + HOUR, HOUR, 2, 0] }), "PX", DAY);
  const { reason, retryAfterMs } = await limiterFor(key).consume("ada");
  expect(reason).toBe("blocked");
  expectCountdown(retryAfterMs, HOUR, t);
});

it("reads version 1 strikes, and writes the ban that they lead to", async () => {
  const key = "banning:sc:1d";
  const t = Date.now();
  await client.set(
    OLD_ADA + key,
    long([t + 2 * DAY, 1, 0], { standing: [t + DAY, t - 1, 2 * HOUR, 1, t + HOUR] }),
    "PX",
    2 * DAY,
  );
  const limiter = limiterFor(key);
  expect(await limiter.consume("ada")).toMatchObject({ reason: "blocked" });
  await limiter.close();

  const value = await client.getBuffer(`${ADA}banning`);
  const blockedUntil = value.readDoubleLE(17);
  expectCountdown(blockedUntil - Date.now(), 4 * HOUR, t);
  const status = [blockedUntil, 4 * HOUR, blockedUntil + DAY, 2, 0, 0, 0];
  const counters = [[0, counter(0, DAY, [blockedUntil - 4 * HOUR + DAY, 1, 0])]];
  expect(value.fill(0, 99, 101).toString("hex")).toBe(
    full({ heldUntil: t + 2 * DAY, status, shownKey: "ada", counters }).toString("hex"),
  );
});

it("writes a period's length, grant and alert, and an override", async () => {
  const limiter = limiterOn(client, {
    ...PATIENT,
    rules: [{ name: "plan", limit: 10, window: "week", alertAt: [0.5] }],
  });
  const anchor = new Date(Date.now() - HOUR);
  await limiter.grant("ada", 2, { anchor });
  await limiter.consume("ada", { cost: 6, anchor });
  const plan = counter(2, -7 * DAY, [anchor.getTime() + 7 * DAY, 6, 7 * DAY], [[2, 0.5]]);
  expect((await client.getBuffer(`${ADA}plan`)).fill(0, 1, 3).toString("hex")).toBe(plan.toString("hex"));

  const t = Date.now();
  await limiter.override("ada", { limit: 50, for: "1h" });
  const value = (await client.getBuffer(`${ADA}plan`)).fill(0, 96, 98);
  const until = value.readDoubleLE(81);
  expectCountdown(until - Date.now(), HOUR, t);
  expect(value.toString("hex")).toBe(full({ override: [50, until], counters: [[0, plan]] }).toString("hex"));
});

it.each([0xf5, 0xf7, 0xfd, 0xfe].flatMap((first) => [27, 41, 300].map((size) => [first, size])))(
  "replaces a foreign value that begins with the byte %i and has %i in all",
  async (first, size) => {
    await client.set(`${ADA}window`, Buffer.alloc(size, "a").fill(first, 0, 1));
    const limiter = limiterFor("window:");
    await limiter.consume("ada");
    expect(await limiter.peek("ada")).toMatchObject({ used: 1, degraded: false });
  },
);

it("reads only so many entries of version 1's logs in one script", async () => {
  const t = Date.now();
  const live = Array.from({ length: 400 }, (_, index) => [t - 400 + index, index]);
  const callers = Array.from({ length: 32 }, (_, index) => `caller-${index}`);
  for (const caller of callers) {
    const tag = hash("sha256", caller, "base64url").slice(0, 16);
    await client.set(`spillway:1:{${tag}}:log:sl:1d`, long([t - 1 + DAY, 400, 400], { live }), "PX", DAY);
  }
  const limiter = limiterFor("log:");
  await limiter.peek("nobody");
  await client.config("RESETSTAT");
  const decisions = await Promise.all(callers.map((caller) => limiter.peek(caller)));
  expect(decisions.map(({ used }) => used)).toEqual(callers.map(() => 400));
  expect(Number(/getrange:calls=(\d+)/.exec(await client.info("commandstats"))[1])).toBeLessThan(1300);
});
