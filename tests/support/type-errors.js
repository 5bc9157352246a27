import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MODULES = join(import.meta.dirname, "../../node_modules");

const DEFAULTS = {
  strict: true,
  noEmit: true,
  target: "es2023",
  lib: ["es2023"],
  types: ["node"],
  typeRoots: [join(MODULES, "@types")],
  skipDefaultLibCheck: true,
};

/** What `tsc --strict` says of the files. */
export const typeErrors = (files, compilerOptions) => compile(files, compilerOptions).errors;

/** Checks the files and, unless skipLibCheck is on, the declarations that they import. It also gives all that it read. */
export function compile(files, options) {
  const folder = mkdtempSync(join(tmpdir(), "spillway-types-"));
  const config = { files, compilerOptions: { ...DEFAULTS, ...options } };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const args = [join(MODULES, "typescript7/bin/tsc"), "--listFiles", "--singleThreaded", "--pretty", "false"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  rmSync(folder, { recursive: true });

  // An error's further lines are indented.
  const entries = stdout.trim().split(/\n(?! )/);
  const errors = entries.filter((entry) => entry.includes("error TS"));
  if (status !== 0 && errors.length === 0) throw new Error(`tsc failed: ${stdout}${stderr}`);
  return { errors, read: entries.filter((entry) => !errors.includes(entry)) };
}
