// Installs and builds the workspace with nothing but Node and npm. It shows a step's output only if it fails.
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

function pnpm(label, args, stdio = "pipe") {
  console.error(`${label} ...`);
  const { status, stdout, stderr } = spawnSync(`npx --yes ${packageManager} ${args}`, {
    cwd: root,
    shell: true,
    stdio,
    encoding: "utf8",
    // CI keeps pnpm from asking questions that nobody would see.
    env: { ...process.env, CI: "true", TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
  });
  if (status === 0) return;
  if (stdio === "pipe") console.error(stdout, stderr);
  process.exit(1);
}

pnpm("Installing", "install --frozen-lockfile --ignore-scripts --prod=false");
if (values.check) pnpm("Building and checking", "--silent run check", "inherit");
else if (!values["no-build"]) pnpm("Building", `run ${values.script}`);
