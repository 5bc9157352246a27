import { findRedisServer } from "./servers/redis.js";

/** Installs Redis, if it is missing, before any test's time limit starts to run. */
export async function setup() {
  await findRedisServer();
}
