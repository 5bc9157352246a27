import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";

const MAIN = fileURLToPath(new URL("../dist/main.mjs", import.meta.url));
const env = { ...process.env, SPILLWAY_WARM_UP_MS: "1" };
const bench = (...args) => promisify(execFile)(process.execPath, [MAIN, ...args], { env });

/** A build of Spillway whose limiters take the limit that `limit` works out from `options`. */
async function buildWith(limit) {
  const folder = await mkdtemp(join(tmpdir(), "spillway-build-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const real = JSON.stringify(new URL("../../../dist/index.mjs", import.meta.url));
  await mkdir(join(folder, "dist"));
  await writeFile(join(folder, "package.json"), '{ "name": "spillway", "exports": "./dist/index.mjs" }');
  await writeFile(
    join(folder, "dist/index.mjs"),
    `import * as real from ${real};
     export * from ${real};
     export const createLimiter = (options) => real.createLimiter({ ...options, limit: ${limit} });`,
  );
  return folder;
}

it("runs only the rows that a name picks, and judges them", async () => {
  const { stdout, stderr } = await bench("Memory-10k", "--rounds", "1");
  expect(stderr).toContain("[1/1] peers/memory-10k");
  expect(stdout).toMatch(
    /consume .* (express-rate-limit|rate-limiter-flexible) .* [\d.]+x +\| ≥ 1x +\| (met|MISSED)/,
  );
}, 90_000);

it("gives the ratio to another build", async () => {
  const { stdout } = await bench(
    "refusals/memory",
    "--rounds",
    "1",
    "--against",
    await buildWith("options.limit"),
  );
  expect(stdout).toMatch(/refused .* refused, other build .* [\d.]+x/);
});

it("fails a row if that build lets too many through", async () => {
  const run = bench("refusals/memory", "--rounds", "1", "--against", await buildWith("options.limit + 1"));
  await expect(run).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/decisions were allowed, not 0.*refused, other build failed/s),
  });
});

it.each([
  [["nothing"], "No row's name holds nothing."],
  [["redis-6"], "No row's name holds redis-6."],
  [["--rounds", "0"], "--rounds needs a whole number from 1"],
  [["--fast"], "Unknown option '--fast'"],
  [["--against", "no-such-build"], "--against needs a git ref or a folder with a built Spillway"],
  [["redis-64", "--write"], "--write runs the rows of the page"],
])("refuses %j, and says why", async (args, problem) => {
  await expect(bench(...args)).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
});
