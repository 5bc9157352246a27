import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collect: () => void = runInNewContext("gc");

/** The heap and all that hangs off it, array buffers included, after a full collection. */
export async function bytesInUse(): Promise<number> {
  // The second collection waits for the first one's array buffers to be freed.
  collect();
  await setImmediate();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** This process's CPU time so far, all its threads and the kernel included. */
export function cpuUs(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** In CPU time, so that contenders that start side by side all get their share. */
const WARM_UP_US = 1000 * Number(process.env.SPILLWAY_WARM_UP_MS ?? 1000);

/** Takes turns that nobody reads, until the code that they run has been compiled. */
export async function warmUp(turn: (ms: number) => Promise<unknown>): Promise<void> {
  for (const warm = cpuUs() + WARM_UP_US; cpuUs() < warm; ) await turn(40);
}
