import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig } from "tsdown";

/**
 * The ES build's declarations point at the CommonJS build's. Given two copies, TypeScript would refuse a store
 * from a CommonJS file in an ES module.
 */
const borrowDeclarations = {
  name: "borrow-declarations",
  generateBundle(_options, bundle) {
    for (const { isEntry, name } of Object.values(bundle)) {
      if (!isEntry) continue;
      this.emitFile({ type: "asset", fileName: `${name}.d.mts`, source: `export * from "./${name}.cjs";\n` });
    }
  },
};

export const shared = {
  format: { esm: { dts: false, plugins: [borrowDeclarations] }, cjs: {} },
  // From the annotations alone, which is far quicker than the type checker. The build names any export that lacks one.
  dts: { oxc: true },
  logLevel: "warn",
  checks: { legacyCjs: false, pluginTimings: false },
};

/** The entry points that the manifest in the current folder exports. "./dist/koa.mjs" is the one named "koa". */
export function entryPoints(sourceOf) {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const builds = Object.values(exports).flatMap((target) => target.import ?? []);
  const names = builds.map((file) => basename(file, ".mjs"));
  return Object.fromEntries(names.map((name) => [name, sourceOf(name)]));
}

// Builds the @spillway/* package in the current folder.
export default defineConfig({
  ...shared,
  cwd: process.cwd(),
  entry: entryPoints((name) => `src/${name}.ts`),
});
