// Runs the tests on conda-forge's Redis 8 and Valkey. The arguments go to `vitest run`.
import { execFileSync, spawnSync } from "node:child_process";
import { findCondaProgram } from "../src/programs/find-program.js";

const servers = [
  await findCondaProgram("redis-server", "redis-server=8"),
  await findCondaProgram("valkey-server"),
];

for (const server of servers) {
  execFileSync(server, ["--version"], { stdio: "inherit" });
  const { status } = spawnSync("npx", ["vitest", "run", ...process.argv.slice(2)], {
    stdio: "inherit",
    env: { ...process.env, SPILLWAY_REDIS_SERVER: server },
  });
  if (status !== 0) process.exitCode = 1;
}
