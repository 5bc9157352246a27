import { defineConfig } from "tsdown";

// Bundles the packages' sources, found through tsconfig.json's paths, as the one `spillway` package.
// It needs no workspace links, so npm can run it when it installs from a git URL.
export default defineConfig({
  entry: {
    index: "packages/core/src/public.ts",
    express: "packages/express/src/index.ts",
    koa: "packages/koa/src/index.ts",
    fastify: "packages/fastify/src/index.ts",
    otel: "packages/otel/src/index.ts",
  },
  format: ["esm", "cjs"],
  dts: true,
});
