// Runs the store tests on conda-forge's Redis 8 and Valkey. Any arguments go to `vitest run` in their place.
import { execFileSync, spawnSync } from "node:child_process";
import { findCondaProgram } from "../src/programs/find-program.js";

const args = process.argv.length > 2 ? process.argv.slice(2) : ["tests/core", "tests/fleet"];
const servers = [
  await findCondaProgram("redis-server", "redis-server=8"),
  await findCondaProgram("valkey-server"),
];

for (const server of servers) {
  execFileSync(server, ["--version"], { stdio: "inherit" });
  const { status } = spawnSync("npx", ["vitest", "run", ...args], {
    stdio: "inherit",
    env: { ...process.env, SPILLWAY_REDIS_SERVER: server },
  });
  if (status !== 0) process.exitCode = 1;
}
