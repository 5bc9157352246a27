import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../../..");

export const manifestOf = (folder) => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));

/** The manifests of the @spillway/* packages that are fit to publish. */
export const scoped = readdirSync(join(root, "packages"))
  .map((name) => manifestOf(`packages/${name}`))
  .filter((manifest) => !manifest.private);

/** The lowest version of each major in a range such as "^4.18.2 || ^5.0.0". */
export const floorsOf = (range) => range.split(" || ").map((part) => /^\^(\d+\.\d+\.\d+)$/.exec(part)[1]);
