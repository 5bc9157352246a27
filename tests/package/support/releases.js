// The ways in which Spillway reaches a user. None of them writes to the checkout, whose build other tests are using.
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { manifestOf, root, scoped } from "./manifests.js";
import { run } from "./run.js";

/** Commits the working tree, uncommitted work included, to a new repository, and gives that commit's git URL. */
export async function commitWorkingTree(repository) {
  await mkdir(repository);
  const git = (...args) => run(repository, "git", ...args);
  await git("init");
  await git("--work-tree", root, "add", "--all");
  const author = ["-c", "user.name=Spillway", "-c", "user.email=tests@spillway.invalid"];
  await git(...author, "commit", "--no-gpg-sign", "--no-verify", "--message", "Working tree");
  await git("reset", "--hard");
  return `git+${pathToFileURL(repository)}#${await git("rev-parse", "HEAD")}`;
}

/** Runs `npm pack` in a checkout in which nothing is installed or built yet. */
export async function packRoot(repository) {
  const output = await run(repository, "npm", "pack");
  return join(repository, output.split("\n").at(-1));
}

/** Packs the checkout's own builds of `spillway` and of the scoped packages. */
export async function packBuilds(folder) {
  const filters = [manifestOf("."), ...scoped].map(({ name }) => `--filter=${name}`);
  await run(
    root,
    "npx",
    "--yes",
    manifestOf(".").packageManager,
    ...filters,
    "--config.ignore-scripts=true",
    "pack",
    "--pack-destination",
    folder,
  );
  return (await readdir(folder)).map((file) => join(folder, file));
}
