import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));

const BUNDLE = 'await (await import("tsdown")).build({ dts: false, format: "esm" })';

/** The commit of release 0.1.0. */
export const RELEASE = "aae15fa";

/** The folder in which a commit of this repository is built, with its own dependencies. It is built once. */
export function buildCommit(commit) {
  const folder = join(ROOT, ".cache/builds", commit);
  if (existsSync(join(folder, "dist/index.mjs"))) return folder;
  mkdirSync(folder, { recursive: true });
  const archive = execFileSync("git", ["archive", commit], { cwd: ROOT, maxBuffer: 2 ** 30 });
  execFileSync("tar", ["-x", "-C", folder], { input: archive });
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, stdio: "pipe" });
  node("scripts/setup.mjs", "--no-build");
  node("packages/core/scripts/compile-lua.mjs");
  // Declarations would take longer than all the rest.
  node("--input-type=module", "--eval", BUNDLE);
  return folder;
}
