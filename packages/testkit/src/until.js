import { setTimeout as sleep } from "node:timers/promises";

/** Polls until `check` gives something truthy, and resolves with that. A throw counts as "not yet". */
export async function until(check, { timeout = 20_000, interval = 20 } = {}) {
  const deadline = performance.now() + timeout;
  let cause;
  do {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await sleep(interval);
  } while (performance.now() < deadline);
  throw new Error(`Still false after ${timeout} ms: ${check}`, { cause });
}
