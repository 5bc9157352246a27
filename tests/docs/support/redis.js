import { startRedis } from "@spillway/testkit";
import { onTestFinished } from "vitest";

export async function redisForTest() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  return redis;
}
