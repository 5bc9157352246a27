import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

export const MEGABYTE = 2 ** 20;

/** The bytes that this process still needs, on the heap and in typed arrays. */
export async function bytesInUse() {
  // Weak references are cleared between turns, and a collection frees the buffers that the one before found.
  for (let round = 0; round < 3; round++) {
    await nextTurn();
    collectGarbage();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
