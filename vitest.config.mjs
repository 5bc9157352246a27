import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/test/**/*.test.js", "apps/*/test/**/*.test.js", "tests/**/*.test.js"],
    // Tests run the built package, as users do. Node loads it faster than Vite would.
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "packages/testkit/src/global-setup.js",
    // Many tests wait on servers and timers, so no core needs to be held back.
    maxWorkers: "100%",
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
