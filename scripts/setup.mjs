// Installs and builds the workspace with nothing but Node and npm. It shows their output only if they fail.
// `--check` lints and checks types beside the build, and then runs the tests. Turbo needs the pnpm that this fetches.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const { values } = parseArgs({
  options: {
    script: { type: "string", default: "build" },
    "no-build": { type: "boolean" },
    check: { type: "boolean" },
  },
});
const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

const steps = ["pnpm install --frozen-lockfile --ignore-scripts --prod=false --loglevel=error"];
if (!values["no-build"]) steps.push(`pnpm --silent run ${values.check ? "check" : values.script}`);

console.error(steps.length > 1 ? "Installing and building ..." : "Installing ...");
// In one call, as npx takes two seconds to start.
const command = `npx --yes --package ${packageManager} --call "${steps.join(" && ")}"`;
const { status, stdout, stderr } = spawnSync(command, {
  cwd: root,
  shell: true,
  stdio: values.check ? "inherit" : "pipe",
  encoding: "utf8",
  // CI keeps pnpm from asking questions that nobody would see.
  env: { ...process.env, CI: "true", TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
});
if (status !== 0) {
  if (!values.check) console.error(stdout, stderr);
  process.exit(1);
}
