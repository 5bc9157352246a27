import { startSentinel } from "@spillway/testkit";
import { expect, it } from "vitest";
import {
  countAllowed,
  eventNames,
  forTest,
  HOURLY,
  limiterOn,
  times,
  untilShared,
  usedIn,
} from "./support/limiters.js";

it.each([
  { fault: "kill", options: {} },
  // A frozen master closes no connection, so ioredis has to be told to listen to the sentinels.
  { fault: "freeze", options: { failoverDetector: true } },
])(
  "follows a failover after a $fault, with the counts that the replica had",
  { timeout: 60_000 },
  async ({ fault, options }) => {
    const group = await forTest(startSentinel());
    const rules = [{ ...HOURLY, limit: 10 }];
    const clients = [5, 6].map((ioredis) => group.connect({ ioredis, ...options }));
    await Promise.all(clients.map((client) => client.ping()));
    const limiters = clients.map((client) => limiterOn(client, { rules, timeout: 700 }));
    const fromEach = async (count) =>
      (await Promise.all(limiters.map((limiter) => times(count, () => limiter.consume("ada"))))).flat();

    expect(countAllowed(await fromEach(2))).toBe(4);
    await Promise.all(clients.map((client) => client.wait(1, 0)));
    await group.master[fault]();
    expect(await fromEach(3)).toMatchObject(Array(6).fill({ allowed: true, degraded: true }));

    await Promise.all(limiters.map((limiter) => untilShared(limiter)));
    expect(await usedIn(group.replica, "ada", rules)).toBe(4);
    expect(countAllowed(await fromEach(10))).toBe(6);
    for (const limiter of limiters) expect(eventNames(limiter)).toEqual(["storeDown", "storeUp"]);
  },
);
