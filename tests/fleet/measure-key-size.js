// Prints the figures for the sizing table in docs/fleet.md: the growth of Redis's memory for each caller.
import { startRedis } from "@spillway/testkit";
import { createLimiter, redisStore } from "spillway";

const CASES = [
  { label: "seen once", callers: 50_000, charges: 1 },
  { label: "with a block", callers: 50_000, charges: 1, blocked: true },
  { label: "at the limit", callers: 2000, charges: 100 },
  { label: "bucket", callers: 50_000, charges: 1, algorithm: "token-bucket" },
  { label: "log of 100", callers: 2000, charges: 100, algorithm: "sliding-log" },
];

for (const { label, callers, charges, blocked, algorithm } of CASES) {
  const redis = await startRedis();
  const client = redis.connect();
  const usedMemory = async () => Number(/used_memory:(\d+)/.exec(await client.info("memory"))[1]);
  const store = redisStore({ client, timeout: "10s", instances: 1 });
  const limiter = createLimiter({ name: "api", limit: 100, window: "1h", algorithm, store });
  const keys = Array.from({ length: callers }, (_, index) => index);

  await limiter.peek("loads the script");
  const before = await usedMemory();
  for (let charge = 0; charge < charges; charge++) await Promise.all(keys.map((key) => limiter.consume(key)));
  if (blocked) await Promise.all(keys.map((key) => limiter.block(key, "1h")));
  console.log(`${label}: ${Math.round(((await usedMemory()) - before) / callers)} bytes`);
  await redis.stop();
}
