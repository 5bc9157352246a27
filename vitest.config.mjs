import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";

const ALL = ["packages/*/test/**/*.test.js", "apps/*/test/**/*.test.js", "tests/**/*.test.js"];

/**
 * Files that follow one another in a process, since loading and warming up the frameworks costs more than most of
 * their tests. They have to undo what they change in it. A warning that comes once a process needs a fresh one.
 */
const SHARED = ["tests/http/!(warnings).test.js", "tests/hosts/*.test.js", "tests/core/contract/*.test.js"];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: "isolated", include: ALL, exclude: [...configDefaults.exclude, ...SHARED] },
      },
      { extends: true, test: { name: "shared", include: SHARED, isolate: false } },
    ],
    // Tests run the built package, as users do. Node loads it faster than Vite would.
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "packages/testkit/src/global-setup.js",
    // Many tests wait on servers and timers, and one more worker uses the time that they leave.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
