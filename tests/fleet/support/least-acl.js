import { readFileSync } from "node:fs";

const manual = readFileSync(new URL("../../../docs/fleet.md", import.meta.url), "utf8");
const [single, clusterExtras] = [...manual.matchAll(/^ACL SETUSER limiter (?:on >\S+ )?(.+)$/gm)].map(
  ([, grants]) => grants.split(" "),
);

/** The grants that docs/fleet.md prints, so that the page is what gets tested. */
export const leastAcl = { single, cluster: [...single, ...clusterExtras] };
