import { fork } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { onTestFinished } from "vitest";

export const root = join(import.meta.dirname, "../../..");

/** Under tests/, so that samples find the packages that they import. */
const SCRATCH = join(root, "tests/.cache/samples");
const FENCE = /^ *```(\w*)\n([\s\S]*?)^ *```$/gm;

export const read = (file) => readFileSync(join(root, file), "utf8");

export function filesIn(folder, pattern) {
  const files = readdirSync(join(root, folder), { recursive: true });
  return files.filter((file) => pattern.test(file)).map((file) => `${folder}/${file}`);
}

export const packages = readdirSync(join(root, "packages"))
  .map((name) => `packages/${name}`)
  .filter((folder) => !JSON.parse(read(`${folder}/package.json`)).private);

export const pages = [
  "README.md",
  "CHANGELOG.md",
  ...filesIn("docs", /\.md$/),
  ...packages.map((folder) => `${folder}/README.md`),
];

export const proseOf = (markdown) => markdown.replace(FENCE, "");

export const headingsOf = (markdown) =>
  Array.from(proseOf(markdown).matchAll(/^#+ (.*)$/gm), ([, title]) => title);

/** A page's TypeScript samples, each with the heading above it and a name that says where it stands. */
export function samplesOf(page, markdown = read(page)) {
  return [...markdown.matchAll(FENCE)]
    .filter(([, language]) => language === "ts")
    .map(({ 2: code, index }) => {
      const before = markdown.slice(0, index);
      const name = `${page.replaceAll("/", "-")}-line-${before.split("\n").length}`;
      return { code, name, heading: headingsOf(before).at(-1) };
    });
}

export function writeScratch(file, text) {
  mkdirSync(SCRATCH, { recursive: true });
  writeFileSync(join(SCRATCH, file), text);
  return join(SCRATCH, file);
}

/** The first sample under a heading, as JavaScript. */
async function compileSample(page, heading) {
  const sample = samplesOf(page).find((sample) => sample.heading === heading);
  if (!sample) throw new Error(`${page} has no sample under "${heading}".`);
  const runnable = sample.code
    // On a loaded machine Redis can miss the default timeout, and the count would then move to this process.
    .replace("Store({ client })", 'Store({ client, timeout: "20s" })')
    .replace(".listen(3000)", '.listen(0, "127.0.0.1")');
  const { code } = await transform(runnable, {
    loader: "ts",
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true } },
  });
  return { ...sample, javascript: code };
}

/** Runs a sample, and gives its top-level names. `supplied` has what it leaves to the reader's app with `declare`. */
export async function runSample(page, heading, supplied = {}) {
  const { name, code, javascript } = await compileSample(page, heading);
  const names = Array.from(code.matchAll(/^(?:const|(?:async )?function) (\w+|\{[\w, ]+\})/gm), ([, name]) =>
    name.replace(/[{}]/g, ""),
  );
  const id = crypto.randomUUID();
  globalThis[id] = supplied;
  const module = `const { ${Object.keys(supplied)} } = globalThis["${id}"];\n${javascript}\nexport { ${names} };`;
  // A file of its own, or another run could empty it just as it is read.
  return import(writeScratch(`${name}-${id}.mjs`, module));
}

/** Runs a sample as a process, until the test ends. `epilogue` is code to add at its end. */
export async function forkSample(page, heading, { env, epilogue }) {
  const { name, javascript } = await compileSample(page, heading);
  const child = fork(writeScratch(`${name}.mjs`, javascript + epilogue), { env, execArgv: [] });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}
