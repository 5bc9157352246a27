import { defineConfig } from "tsdown";
import manifest from "./package.json" with { type: "json" };
import { entryPoints, shared } from "./tsdown.package.mjs";

// Bundles the packages' sources, found through tsconfig.json's paths, as the one `spillway` package.
// It needs no workspace links, so npm can run it when it installs from a git URL.
export default defineConfig({
  ...shared,
  // Nest, rxjs, Hono, node-redis and iovalkey are peers without a range, which npm ignores. With one, it would refuse to
  // install Spillway in any project that has an older version of them for something else.
  deps: {
    neverBundle: Object.keys(manifest.peerDependenciesMeta).map((name) => new RegExp(`^${name}($|/)`)),
  },
  entry: entryPoints((name) => `packages/${name === "index" ? "core" : name}/src/index.ts`),
});
