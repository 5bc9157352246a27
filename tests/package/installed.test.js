// Installs Spillway as users do, in projects outside the checkout. It needs git and the npm registry.
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { startRedis } from "@spillway/testkit";
import { build } from "esbuild";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { floorsOf, manifestOf, scoped } from "./support/manifests.js";
import { createProject } from "./support/project.js";
import { commitWorkingTree, packBuilds } from "./support/releases.js";

vi.setConfig({ testTimeout: 120_000, hookTimeout: 600_000 });

const FRAMEWORKS = ["express", "koa", "fastify"];
const RESOLUTIONS = ["node16", "bundler"];
// `npm run test:hosts` installs Nest and Hono.
const PEERS = Object.entries(manifestOf(".").peerDependencies);
const UNSUPPORTED = [
  "redis@3.1.2",
  "iovalkey@0.1.0",
  "hono@3.12.12",
  "@nestjs/core@10.4.15",
  "@nestjs/common@10.4.15",
];
const LIMITED = "1 left, 0 left, 429";
const EVERYTHING_LIMITED = FRAMEWORKS.flatMap((framework) =>
  ["memory", "redis", "hybrid"].map((store) => `${framework} on ${store}: ${LIMITED}`),
).join("\n");

/** A package at the version that the workspace has, so that a new release elsewhere cannot fail this test. */
const locked = (name) => `${name}@${manifestOf(`node_modules/${name}`).version}`;
const floors = (major) => PEERS.map(([name, range]) => `${name}@${floorsOf(range).at(major)}`);
const typesOf = (framework) => (framework === "fastify" ? [] : [locked(`@types/${framework}`)]);
const TYPES = [locked("@types/node"), ...FRAMEWORKS.flatMap(typesOf)];

let folder;
let redis;
const tarballs = {};
const projects = {};

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "spillway-installed-"));
  redis = await startRedis();
  const gitUrl = await commitWorkingTree(join(folder, "repository"));
  const install = async (name, packages, options) => {
    projects[name] = await createProject(join(folder, name), packages, options);
  };

  async function fromTarballs() {
    for (const file of await packBuilds(join(folder, "packed"))) {
      const [, part] = /spillway-(?:([a-z]+)-)?[^/]+$/.exec(file);
      tarballs[part ? `@spillway/${part}` : "spillway"] = file;
    }
    const tarball = tarballs.spillway;
    const parts = scoped.map(({ name }) => tarballs[name]);
    await install("tarball", [
      tarball,
      ...floors(0),
      locked("@types/node"),
      "@types/express@4",
      "@types/koa@2",
    ]);
    await install("scoped", [...parts, ...floors(-1), ...TYPES], { scoped: true });
    await install("bare", [tarball]);
    await install("older", [tarball, ...UNSUPPORTED]);
    for (const name of FRAMEWORKS)
      await install(name, [tarball, locked(name), locked("@types/node"), ...typesOf(name)]);
  }

  const fromGit = install("git", [gitUrl, ...PEERS.map(([name]) => locked(name)), ...TYPES]);
  // Both have to end before the folder is removed.
  await Promise.allSettled([fromGit, fromTarballs()]).then((results) => {
    for (const { reason } of results) if (reason) throw reason;
  });
});

afterAll(async () => {
  await redis?.stop();
  await rm(folder, { recursive: true, force: true });
});

describe.each([
  ["from a git URL, with recent peers", "git"],
  ["from a tarball, with the oldest peers", "tarball"],
  ["as @spillway/* packages, with the floor of each peer's newest major", "scoped"],
])("installed %s", (_, name) => {
  it.each(["esm", "cjs"])("limits each framework on each store, as %s", async (format) => {
    const app = await projects[name].compile('import "./everything.ts"', format);
    // Without the flag, `require` would load the ES build. Jest, for one, loads the CommonJS build.
    const output = await projects[name].node("--no-experimental-require-module", app, redis.url);
    expect(output).toBe(EVERYTHING_LIMITED);
  });

  it("has types that hold with both module formats in one program", () => {
    expect(projects[name].typeErrors(["everything.ts", "both-formats.mts"], "node16")).toEqual([]);
  });
});

describe.each(["git", "scoped"])("import and require together, in the %s project", (name) => {
  let app;

  beforeAll(async () => {
    const source = join(projects[name].folder, "module");
    for (const [file, format, extension] of [
      ["from-commonjs.cts", "cjs", ".cjs"],
      ["both-formats.mts", "esm", ".mjs"],
      ["visit.ts", "esm", ".js"],
    ]) {
      await build({
        entryPoints: [join(source, file)],
        format,
        platform: "node",
        outdir: source,
        outExtension: { ".js": extension },
      });
    }
    app = join(source, "both-formats.mjs");
  });

  it("load one copy", async () => {
    expect(await projects[name].node(app)).toBe(
      `instanceof ConfigError: true\none store: ${LIMITED}\nused: 2`,
    );
  });

  it("share a store even under a loader that takes both builds", async () => {
    expect(await projects[name].node("--no-experimental-require-module", app)).toContain(
      `${LIMITED}\nused: 2`,
    );
  });
});

describe.each(FRAMEWORKS)("a user of %s alone", (framework) => {
  it("gets no other peer, and is limited", async () => {
    const project = projects[framework];
    const installed = await readdir(join(project.folder, "node_modules"));
    expect(PEERS.map(([name]) => name).filter((name) => installed.includes(name.split("/")[0]))).toEqual([
      framework,
    ]);
    const script = `import { serve } from "./${framework}.ts"; import { visit } from "./visit.ts"; await visit("app", await serve());`;
    expect(await project.node(await project.compile(script, "esm"))).toBe(`app: ${LIMITED}`);
  });

  it.each(RESOLUTIONS)("has types under %s", (resolution) => {
    expect(projects[framework].typeErrors([`${framework}.ts`], resolution)).toEqual([]);
  });
});

describe("a user of no framework", () => {
  it.each(["esm", "cjs"])(
    "has a script that makes one decision and exits by itself, as %s",
    async (format) => {
      const script = await projects.bare.compile('import "./one-decision.ts"', format);
      expect(await projects.bare.node(script)).toBe("4 left");
    },
  );

  it("limits Node's own server and a handler of Requests", async () => {
    const script = await projects.bare.compile('import "./no-framework.ts"', "cjs");
    expect(await projects.bare.node(script)).toBe(`app: ${LIMITED}`);
  });

  it.each(RESOLUTIONS)("has types under %s", (resolution) => {
    expect(projects.bare.typeErrors(["one-decision.ts", "no-framework.ts"], resolution)).toEqual([]);
  });
});

describe.each(["esm", "cjs"])(
  "beside versions of Nest, Hono and node-redis that are too old, as %s",
  (format) => {
    const runs = async (script) => projects.older.node(await projects.older.compile(script, format));

    it("limits what does not need them", async () => {
      expect(await runs('import "./no-framework.ts"')).toBe(`app: ${LIMITED}`);
    });

    it.each([
      ['import { RateLimitModule } from "spillway/nest"', "RateLimitModule.forRoot()", "Nest 11 or later"],
      [
        'import { redisStore } from "spillway"; import redis from "redis"',
        "redisStore({ client: Object.create(redis.RedisClient.prototype) })",
        "node-redis 5 or 6",
      ],
    ])("says what it needs at start-up: %s", async (imports, start, needed) => {
      expect(
        await runs(`${imports}; try { ${start} } catch (error) { console.log(error.message) }`),
      ).toContain(needed);
    });
  },
);

it.each(["esm", "cjs"])("an app that esbuild bundles as %s runs without node_modules", async (format) => {
  const outfile = join(folder, `bundle.${format === "esm" ? "mjs" : "cjs"}`);
  await projects.git.compile('import "./everything.ts"', format, { standalone: true, outfile });
  expect(await projects.git.node(outfile, redis.url)).toBe(EVERYTHING_LIMITED);
});

describe.each(["spillway", ...scoped.map(({ name }) => name)])("the tarball of %s", (name) => {
  it("holds its build, its licence and its README, and nothing else", async () => {
    const installed = join(projects[name === "spillway" ? "tarball" : "scoped"].folder, "node_modules", name);
    const files = (await readdir(installed)).filter((file) => file !== "node_modules");
    expect(files.sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
    for (const file of await readdir(join(installed, "dist"))) expect(file).toMatch(/\.([cm]js|d\.[cm]ts)$/);
  });

  it("is clean by publint", async () => {
    const tarball = new Uint8Array(await readFile(tarballs[name])).buffer;
    expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
  });

  it("is clean by attw", async () => {
    const analysis = await checkPackage(createPackageFromTarballData(await readFile(tarballs[name])));
    expect(analysis.types).toEqual({ kind: "included" });
    expect(analysis.problems).toEqual([]);
  });
});
