// Runs before each test file.
import { afterAll, aroundEach, vi } from "vitest";
import { followIfConcurrent } from "./running-test.js";

aroundEach((run, { task, onTestFinished }) => followIfConcurrent(run, { task, onTestFinished }));

// The next file may run in this process.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
