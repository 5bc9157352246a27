// `npm run test:hosts`: whole apps, installed from the packed tarball. It needs the npm registry and about 1.5 GB.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRedis, until } from "@spillway/testkit";
import { transformSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, it, onTestFailed, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { samplesOf } from "../docs/support/manual.js";
import { clientOf, forwarded, remaining, tally, times } from "../http/support/client.js";
import { commitWorkingTree, packRoot } from "../package/support/releases.js";
import { run } from "../package/support/run.js";
import { MAJORS } from "./apps/versions.js";
import { testDriver } from "./graphql-drivers.js";

const APPS = join(import.meta.dirname, "apps");
const STORES = ["in memory", "on Redis"];
const TYPESCRIPT = ["typescript@5", "@types/node@20"];
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1" });

let folder;
let tarball;
let redis;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "spillway-hosts-"));
  redis = await startRedis();
  await commitWorkingTree(join(folder, "repository"));
  tarball = await packRoot(join(folder, "repository"));
});

afterAll(async () => {
  await redis?.stop();
  await rm(folder, { recursive: true, force: true });
});

/** Copies an app, if one is named, out of the checkout, and installs Spillway and `packages` beside it. */
async function install(app, packages, manifest = {}) {
  const project = join(folder, randomUUID());
  if (app) await cp(join(APPS, app), project, { recursive: true });
  await cp(join(APPS, "store.mjs"), join(project, "store.mjs"));
  await writeFile(join(project, "package.json"), JSON.stringify(manifest));
  await run(
    project,
    "npm",
    "install",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    tarball,
    "ioredis",
    ...packages,
  );
  return project;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts two processes on Redis, or one in memory. `send` spreads its calls over them. */
async function start(cwd, [program, ...args], store, env) {
  const shared = store === "on Redis" && { REDIS_URL: redis.url, PREFIX: randomUUID() };
  const clients = [];
  for (const _ of times(shared ? 2 : 1)) {
    const port = await freePort();
    const options = {
      cwd,
      env: { ...process.env, ...env, ...shared, PORT: port },
      stdio: ["ignore", "ignore", "pipe"],
    };
    const child = spawn(program, args, options);
    onTestFinished(() => void child.kill("SIGKILL"));
    let complaints = "";
    child.stderr.on("data", (text) => (complaints += text));
    onTestFailed(() => console.error(complaints));
    const client = clientOf(port);
    await until(() => client.send("GET /used").catch(() => false), { timeout: 60_000 });
    clients.push(client);
  }
  let turn = 0;
  return { ...clients[0], send: (...call) => clients[turn++ % clients.length].send(...call) };
}

/** Forty at once, of which five pass, each told what is left. */
async function expectFive(call) {
  const responses = await Promise.all(times(40, call));
  const passed = responses.filter(({ status }) => status === 200);
  expect(tally(responses)).toEqual({ 200: 5, 429: 35 });
  expect(passed.map(({ body }) => body).sort()).toEqual(times(5, (index) => `${index} left`));
  expect(passed.map(remaining).sort()).toEqual([0, 1, 2, 3, 4]);
}

describe.each(MAJORS.hono)("Hono %s", (major) => {
  let project;
  let runtimes;

  beforeAll(async () => {
    project = await install("hono", [`hono@^${major}.0.0`, "@hono/node-server"]);
    const { version } = JSON.parse(await readFile(join(project, "node_modules/hono/package.json")));
    expect(version.split(".")[0]).toBe(major);
    runtimes = join(folder, "runtimes");
    // Their install scripts put the binaries in place.
    await cp(join(APPS, "runtimes"), runtimes, { recursive: true });
    await run(runtimes, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund");
  });

  it("needs no other framework", async () => {
    const installed = await readdir(join(project, "node_modules"));
    expect(installed.filter((name) => /express|koa|fastify|nestjs|rxjs/.test(name))).toEqual([]);
  });

  describe.each([
    ["Node", () => [process.execPath]],
    ["Bun", () => [join(runtimes, "node_modules/.bin/bun"), "--no-install"]],
    ["Deno", () => [join(runtimes, "node_modules/deno/deno"), "run", "--allow-all", "--cached-only"]],
  ])("on %s", (_, command) => {
    it.each(STORES)("limits real traffic %s", async (store) => {
      const app = await start(project, [...command(), "server.mjs"], store);
      await expectFive((index) => app.send(`GET /items/${index}`, forwarded(`192.0.2.${index}`)));
      await expectFive(() => app.send("GET /fetch"));
      const moved = await app.send("GET /moved");
      expect([moved.status, remaining(moved)]).toEqual([302, 4]);

      const stream = app.begin("GET /events");
      await once(stream, "response");
      expect(await app.status("GET /events")).toBe(429);
      stream.destroy();
      await until(async () => (await app.status("HEAD /events")) === 200);
    });
  });
});

describe.each(MAJORS["@nestjs/core"])("Nest %s", (major) => {
  // Yoga's driver does not accept Nest 12.
  const hasYoga = major === "11";
  let project;

  beforeAll(async () => {
    const parts = ["common", "core", "websockets", "platform-express", "platform-fastify", "platform-ws"];
    const packages = [...parts.map((part) => `@nestjs/${part}@${major}`), "rxjs@7", "reflect-metadata"];
    const graphql = [
      ...["graphql", "apollo", "mercurius"].map((part) => `@nestjs/${part}@${Number(major) + 2}`),
      ...["graphql@16", "@apollo/server@5", "@apollo/subgraph@2"],
      ...["@as-integrations/express5", "@as-integrations/fastify", "mercurius@16"],
      ...(hasYoga ? ["@graphql-yoga/nestjs@3", "graphql-yoga@5"] : []),
    ];
    project = await install("nest", [...packages, ...graphql, ...TYPESCRIPT], {
      type: major === "11" ? "commonjs" : "module",
    });
    await run(project, process.execPath, "node_modules/typescript/bin/tsc");
  });

  describe.each(["express", "fastify"])("on %s", (PLATFORM) => {
    it.each(STORES)("limits users, those that its guard turns away, and a gateway %s", async (store) => {
      const app = await start(project, [process.execPath, "dist/main.js"], store, { PLATFORM });
      const inTurn = async (count, headers) => {
        const responses = [];
        for (const _ of times(count)) responses.push(await app.send("GET /me", headers));
        return tally(responses);
      };
      expect(await inTurn(8, { authorization: "ada" })).toEqual({ 200: 5, 429: 3 });
      expect(await inTurn(1, { authorization: "grace" })).toEqual({ 200: 1 });

      const socket = new WebSocket(app.url);
      onTestFinished(() => socket.terminate());
      await once(socket, "open");
      socket.send('{"event":"ping"}');
      await once(socket, "message");
      await until(async () => (await app.send("GET /used")).body === "7");
      expect(await inTurn(15)).toEqual({ 401: 13, 429: 2 });
    });

    it("counts a subgraph's own queries", async () => {
      const app = await start(project, [process.execPath, "dist/subgraph.js"], "in memory", { PLATFORM });
      const ask = async (query) => {
        const json = { "content-type": "application/json" };
        return JSON.parse((await app.send("POST /graphql", json, JSON.stringify({ query }))).body);
      };
      const entities =
        '{ _entities(representations: [{ __typename: "Book", id: "1" }]) { ... on Book { id } } }';
      expect((await ask(entities)).data).toEqual({ _entities: [{ id: "1" }] });
      expect((await ask("{ _service { sdl } }")).data._service.sdl).toContain("Book");
      expect((await ask("{ book { id } }")).data).toEqual({ book: { id: "2" } });
      expect((await ask(entities)).errors[0].extensions.code).toBe("TOO_MANY_REQUESTS");
    });
  });

  describe.each([
    ["ApolloDriver", "express"],
    ["ApolloDriver", "fastify"],
    ["MercuriusDriver", "fastify"],
    ...(hasYoga ? ["express", "fastify"].map((platform) => ["YogaDriver", platform]) : []),
  ])("with %s on %s", (DRIVER, PLATFORM) => {
    // Nest 12 has dropped the older protocol, which Mercurius speaks by itself.
    const protocols = [
      "graphql-transport-ws",
      ...(major === "11" || DRIVER === "MercuriusDriver" ? ["graphql-ws"] : []),
    ];
    testDriver(DRIVER, protocols, (env) =>
      start(project, [process.execPath, "dist/drivers.js"], "in memory", { DRIVER, PLATFORM, ...env }),
    );
  });
});

describe("a Next.js build", () => {
  const NEXT = [process.execPath, "node_modules/next/dist/bin/next"];
  let project;

  beforeAll(async () => {
    project = await install("next", ["next@16", "react", "react-dom", "@types/react", ...TYPESCRIPT]);
    await run(project, ...NEXT, "build");
  });

  it.each(STORES)("limits real traffic %s", async (store) => {
    const app = await start(project, [...NEXT, "start", "--hostname", "127.0.0.1"], store);
    await expectFive((index) =>
      app.send(`GET /api/items/${index}`, forwarded(`198.51.100.${index}, 192.0.2.1`)),
    );
    const moved = await app.send("GET /api/items/moved", forwarded("192.0.2.2"));
    expect([moved.status, remaining(moved)]).toEqual([302, 4]);
    expect(await app.status("GET /api/open", forwarded("192.0.2.3"))).toBe(500);
  });
});

it("the manual's tests pass in Jest", { timeout: 900_000 }, async () => {
  const project = await install(undefined, ["jest@30", "express", "supertest"]);
  for (const { name, code } of samplesOf("docs/testing.md")) {
    const inJest = code.replace('"vitest"', '"@jest/globals"').replaceAll(/\bvi\b/g, "jest");
    await writeFile(join(project, `${name}.test.js`), transformSync(inJest, { format: "cjs" }).code);
  }
  const report = await run(
    project,
    process.execPath,
    "node_modules/jest/bin/jest.js",
    "--json",
    "--runInBand",
  );
  expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: 4 });
});
