import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Gives what the program prints. If it fails, the error holds all of its output. */
export async function run(cwd, program, ...args) {
  // A git hook's variables would point every git command at the developer's own repository.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_(DIR|INDEX_FILE|WORK_TREE)$/.test(name)),
  );
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
