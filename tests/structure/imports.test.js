// `npm run lint` keeps imports running one way, by the rules in .dependency-cruiser.mjs. This shows that they bite.
import { spawnSync } from "node:child_process";
import { cp, mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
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
  ["packages/core/src/stores/resilience", "../redis/encode.ts"],
  ["packages/core/src/stores/memory", "../redis/encode.ts"],
  ["packages/core/src/stores", "./memory/table.ts"],
  ["packages/core/src/monitoring", "../limiter/engine.ts"],
  ["packages/core/src/rules", "../limiter/engine.ts"],
  ["packages/core/src/limiter", "@spillway/http"],
  ["packages/core/src/limiter", "node:http"],
  ["packages/http/src", "express"],
  ["packages/http/src/keys", "node:http"],
  ["packages/http/src/keys", "../node/sockets.ts"],
  ["packages/http/src", "@spillway/koa"],
  ["packages/http/src", "../../core/src/rules/rule.ts"],
  ["packages/otel/src", "@spillway/http"],
  ["packages/express/src", "koa"],
  ["packages/koa/src", "@spillway/express"],
  ["packages/koa/src", "../../http/src/internal.ts"],
  ["packages/koa/src", "@spillway/http/src/options.ts"],
  ["packages/fastify/src", "spillway"],
  ["packages/new-adapter/src", "@spillway/koa"],
  ["apps/demo/src", "@spillway/core"],
  ["apps/bench/src", "../../../packages/core/src/index.ts"],
].map(([folder, target], index) => ({ folder, target, file: `${folder}/wrong-${index}.ts` }));

const RIGHT_WAY = [
  ["packages/core/src/kernel/algorithms", "../types.ts"],
  ["packages/core/src/stores/redis", "../resilience/breaker.ts"],
  ["packages/http/src/node", "node:http"],
  ["packages/new-adapter/src", "@spillway/http/internal"],
  ["packages/new-adapter/src", "its-framework"],
].map(([folder, target], index) => ({ folder, target, file: `${folder}/right-${index}.ts` }));

const CIRCLES = [
  { what: "values", folder: "packages/koa/src", kind: "" },
  { what: "types", folder: "apps/bench/src", kind: "type" },
];

let tree;
let violations;

async function write(file, text) {
  await mkdir(dirname(join(tree, file)), { recursive: true });
  await writeFile(join(tree, file), text);
}

async function writeImport(file, target, kind = "") {
  await write(file, `import ${kind} { thing } from "${target}";\nexport type other = typeof thing;\n`);
}

const rulesBrokenBy = (file) => violations.filter(({ from }) => from === file).map(({ rule }) => rule.name);

beforeAll(async () => {
  tree = await mkdtemp(join(tmpdir(), "spillway-imports-"));
  const manifests = (await readdir(join(root, "packages"))).map((name) => `packages/${name}/package.json`);
  for (const file of [".dependency-cruiser.mjs", ...manifests]) await cp(join(root, file), join(tree, file));
  await write("packages/new-adapter/package.json", '{ "peerDependencies": { "its-framework": "^1.0.0" } }');
  for (const { folder, file, target } of [...WRONG_WAY, ...RIGHT_WAY]) {
    await writeImport(file, target);
    if (target.startsWith(".")) await write(join(folder, target), "");
  }
  for (const { folder, kind } of CIRCLES) {
    await writeImport(`${folder}/hen.ts`, "./egg.ts", kind);
    await writeImport(`${folder}/egg.ts`, "./hen.ts", kind);
  }
  const depcruise = join(root, "node_modules/.bin/depcruise");
  const args = ["--output-type", "json", "packages", "apps"];
  ({ violations } = JSON.parse(spawnSync(depcruise, args, { cwd: tree, encoding: "utf8" }).stdout).summary);
});

afterAll(() => rm(tree, { recursive: true }));

it.each(WRONG_WAY)("$folder may not import $target", ({ file }) => {
  expect(rulesBrokenBy(file)).not.toEqual([]);
});

it.each(RIGHT_WAY)("$folder may import $target", ({ file }) => {
  expect(rulesBrokenBy(file)).toEqual([]);
});

it.each(CIRCLES)("two files may not import each other's $what", ({ folder }) => {
  expect([...rulesBrokenBy(`${folder}/hen.ts`), ...rulesBrokenBy(`${folder}/egg.ts`)]).toContain(
    "no-circles",
  );
});
