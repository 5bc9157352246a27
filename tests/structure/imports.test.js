// `npm run lint` keeps imports running one way, by the rules in biome.json. This shows that those rules bite.
import { spawnSync } from "node:child_process";
import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";

const root = join(import.meta.dirname, "../..");

const WRONG_WAY = [
  ["packages/core/src/kernel", "node:crypto"],
  ["packages/core/src/kernel", "../stores/store.ts"],
  ["packages/core/src/kernel/algorithms", "../../config/error.ts"],
  ["packages/core/src/config", "../kernel/types.ts"],
  ["packages/core/src/stores/redis", "../../rules/rule.ts"],
  ["packages/core/src/stores/redis", "ioredis"],
  ["packages/core/src/monitoring", "../limiter/engine.ts"],
  ["packages/core/src/rules", "../limiter/engine.ts"],
  ["packages/core/src/limiter", "@spillway/http"],
  ["packages/core/src/limiter", "node:http"],
  ["packages/http/src", "express"],
  ["packages/http/src", "@spillway/koa"],
  ["packages/http/src", "../../core/src/rules/rule.ts"],
  ["packages/otel/src", "@spillway/http"],
  ["packages/express/src", "koa"],
  ["packages/koa/src", "@spillway/express"],
  ["packages/fastify/src", "spillway"],
  ["apps/demo/src", "@spillway/core"],
  ["apps/bench/src", "../../../packages/core/src/index.ts"],
].map(([folder, target], index) => ({ folder, target, file: `${folder}/wrong-${index}.ts` }));

let tree;
let report;

async function write(file, target) {
  await mkdir(dirname(join(tree, file)), { recursive: true });
  await writeFile(join(tree, file), `import { thing } from "${target}";\nexport const other = thing;\n`);
}

beforeAll(async () => {
  tree = await mkdtemp(join(tmpdir(), "spillway-imports-"));
  for (const file of ["biome.json", ".gitignore"]) await cp(join(root, file), join(tree, file));
  for (const { file, target } of WRONG_WAY) await write(file, target);
  await write("packages/http/src/hen.ts", "./egg.ts");
  await write("packages/http/src/egg.ts", "./hen.ts");
  const biome = join(root, "node_modules/@biomejs/biome/bin/biome");
  const args = [biome, "lint", "--reporter=github", "--max-diagnostics=none"];
  report = spawnSync(process.execPath, args, { cwd: tree, encoding: "utf8" }).stdout;
});

afterAll(() => rm(tree, { recursive: true }));

it.each(WRONG_WAY)("$folder may not import $target", ({ file }) => {
  expect(report).toMatch(new RegExp(`noRestrictedImports,file=.*${file}`));
});

it("two files may not import each other", () => {
  expect(report).toMatch(/noImportCycles,file=.*hen\.ts/);
});
