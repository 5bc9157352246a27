import { defineConfig } from "tsdown";

export const shared = { format: ["esm", "cjs"], dts: true, logLevel: "warn", checks: { legacyCjs: false } };

// Builds the @spillway/* package in the current folder.
export default defineConfig({ ...shared, cwd: process.cwd(), entry: "src/index.ts" });
