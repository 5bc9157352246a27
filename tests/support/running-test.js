import { AsyncLocalStorage } from "node:async_hooks";
import { onTestFinished } from "vitest";

const runningTest = new AsyncLocalStorage();
let followed = 0;

/** For `aroundEach`. Following a test makes every promise several times dearer, so only concurrent ones pay. */
export async function followIfConcurrent(run, test) {
  if (!test.task.concurrent) return run();
  followed++;
  try {
    await runningTest.run(test.onTestFinished, run);
  } finally {
    if (--followed === 0) runningTest.disable();
  }
}

/** As Vitest's `onTestFinished`, which cannot tell concurrent tests apart. */
export const afterTest = (cleanUp) => (runningTest.getStore() ?? onTestFinished)(cleanUp);
