import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram, until } from "@spillway/testkit";

const MAIN = fileURLToPath(new URL("../dist/main.mjs", import.meta.url));

/** A PATH on which the demo finds `redis-server`. */
export const pathWithRedis = async () => dirname(await findProgram("redis-server"));

/** Runs the demo as `npm start` does, in a process group of its own, with no programs on its PATH by default. */
export function spawnDemo(env = {}) {
  const child = spawn(process.execPath, [MAIN], { env: { PORT: "0", PATH: "", ...env }, detached: true });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
  const exited = once(child, "close").then(([code]) => code);

  return {
    pid: child.pid,
    output,
    exited,
    url: async () => (await until(() => output.stdout.match(/Playground +(\S+)\n/)))[1],
    stop() {
      child.kill();
      return exited;
    },
  };
}
