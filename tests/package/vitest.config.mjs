import { defineConfig } from "vitest/config";

// For `npm run test:package`, which builds and installs the package from scratch.
export default defineConfig({ test: { include: ["tests/package/*.{test,slow}.js"] } });
