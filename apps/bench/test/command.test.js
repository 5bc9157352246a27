import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";

const MAIN = fileURLToPath(new URL("../dist/main.mjs", import.meta.url));
const bench = (...args) => promisify(execFile)(process.execPath, [MAIN, ...args]);

it("runs only the rows that a filter names, and judges them", async () => {
  const { stdout, stderr } = await bench("Memory-10k", "--rounds", "1");
  expect(stderr).toContain("[1/1] targets/memory-10k");
  expect(stdout).toMatch(/consumeSync .* express-rate-limit .* [\d.]+x +\| ≥ 2x +\| (met|MISSED)/);
});

it.each([
  [["nothing"], "No row's name holds nothing."],
  [["--rounds", "0"], "--rounds needs a whole number from 1"],
  [["--fast"], "Unknown option '--fast'"],
])("refuses %j, and says why", async (args, problem) => {
  await expect(bench(...args)).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
});
