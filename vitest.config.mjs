import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";

const ALL = ["packages/*/test/**/*.test.js", "apps/*/test/**/*.test.js", "tests/**/*.test.js"];

/**
 * The files of a group follow one another in a process, since loading and warming up frameworks and clients costs more
 * than most of their tests. A store that has lost its Redis may warn during a later file, so a file that listens for
 * warnings stays out of the second group. So does one that measures the heap.
 */
const GROUPS = {
  requests: ["tests/http/!(warnings).test.js", "tests/hosts/*.test.js", "tests/core/contract/*.test.js"],
  stores: [
    "tests/core/!(in-redis|memory-store).test.js",
    "tests/fleet/!(outage|write-back).test.js",
    "tests/monitoring/!(events|stats).test.js",
    "tests/{plans,docs}/*.test.js",
    "apps/demo/test/{api,controls,octokit}.test.js",
  ],
};
const GROUPED = Object.values(GROUPS).flat();

export default defineConfig({
  test: {
    projects: [
      { name: "isolated", include: ALL, exclude: [...configDefaults.exclude, ...GROUPED] },
      ...Object.entries(GROUPS).map(([name, include]) => ({ name, include, isolate: false })),
    ].map((test) => ({ extends: true, test })),
    setupFiles: "tests/support/each-file.js",
    // Tests run the built package, as users do. Node loads it faster than Vite would.
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "packages/testkit/src/global-setup.js",
    // Many tests wait on servers and timers, and two more workers use the time that they leave.
    maxWorkers: availableParallelism() + 2,
    // With every core busy, a collector that takes more threads only costs more.
    execArgv: ["--single-threaded-gc", "--min-semi-space-size=32", "--max-semi-space-size=32"],
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
