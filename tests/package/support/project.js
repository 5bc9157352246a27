import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { typeErrors } from "../../support/type-errors.js";
import { run } from "./run.js";

const FIXTURES = join(import.meta.dirname, "../fixtures");

/** Some of the frameworks' own code calls `require`, which an ES module bundle has to be given. */
const REQUIRE =
  'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';

/** A user's project: an empty folder outside the checkout, `npm install`, and the fixtures as its source. */
export async function createProject(folder, packages, { scoped = false } = {}) {
  await mkdir(folder);
  await writeFile(join(folder, "package.json"), "{}");
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...packages);

  // The same source twice, since TypeScript reads a file as one module format or the other by its folder.
  for (const type of ["commonjs", "module"]) {
    await mkdir(join(folder, type));
    await writeFile(join(folder, type, "package.json"), JSON.stringify({ type }));
    for (const file of await readdir(FIXTURES)) {
      const source = await readFile(join(FIXTURES, file), "utf8");
      await writeFile(join(folder, type, file), scoped ? withScopedImports(source) : source);
    }
  }

  return {
    folder,
    node: (...args) => run(folder, process.execPath, ...args),

    /** Compiles a script to one file, which takes in the installed packages only if `standalone`. */
    async compile(contents, format, { standalone = false, outfile } = {}) {
      outfile ??= join(folder, `${crypto.randomUUID()}.${format === "esm" ? "mjs" : "cjs"}`);
      await build({
        stdin: { contents, resolveDir: join(folder, "module") },
        outfile,
        format,
        bundle: true,
        platform: "node",
        packages: standalone ? undefined : "external",
        banner: standalone && format === "esm" ? { js: REQUIRE } : undefined,
      });
      return outfile;
    },

    typeErrors(files, moduleResolution) {
      const types = moduleResolution === "node16" ? ["commonjs", "module"] : ["module"];
      const paths = types.flatMap((type) => files.map((file) => join(folder, type, file)));
      return typeErrors(paths, {
        moduleResolution,
        module: moduleResolution === "node16" ? "node16" : "preserve",
      });
    },
  };
}

function withScopedImports(source) {
  return source.replaceAll('"spillway/', '"@spillway/').replaceAll('"spillway"', '"@spillway/core"');
}
