import { spawnSync } from "node:child_process";

const taskset = (...args: (string | number)[]) =>
  spawnSync("taskset", args.map(String), { encoding: "utf8" });

/** Those that this process began with, as a mask. There are none where `taskset` is missing. */
const CORES = BigInt(`0x${taskset("-p", process.pid).stdout?.split(": ")[1]?.replace(/[,\s]/g, "") ?? 0}`);

/**
 * Gives the clients one core and this process's event loop the others, as if the clients were on another machine.
 * Linux can run both ends of a loopback connection on one core, where the clients take the server's time.
 */
export function keepApart(clientsPid: number): void {
  const lowest = CORES & -CORES;
  if (lowest === CORES) return;
  taskset("-a", "-p", lowest.toString(16), clientsPid);
  taskset("-p", (CORES - lowest).toString(16), process.pid);
}
