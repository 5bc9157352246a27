import { defineConfig } from "tsdown";

// Builds the @spillway/* package in the current folder.
export default defineConfig({ cwd: process.cwd(), entry: "src/index.ts", format: ["esm", "cjs"], dts: true });
