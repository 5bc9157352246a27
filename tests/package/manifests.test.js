import { describe, expect, it } from "vitest";
import { MAJORS } from "../hosts/apps/versions.js";
import { floorsOf, manifestOf, scoped } from "./support/manifests.js";

const bundle = manifestOf(".");
const neededBy = (field) =>
  scoped
    .flatMap((manifest) => Object.entries(manifest[field] ?? {}))
    .filter(([name]) => !name.startsWith("@spillway/"));

describe("the spillway package", () => {
  it.each(["dependencies", "peerDependencies"])("has the %s of the packages that it bundles", (field) => {
    const ranged = neededBy(field).filter(([name]) => !(name in MAJORS));
    for (const [name, range] of ranged) expect(bundle[field][name], name).toBe(range);
    expect(bundle[field]).toEqual(Object.fromEntries(ranged));
  });

  // pnpm and Yarn link a peer that has no range, and npm finds no conflict with it.
  it("names every peer as optional, with or without a range", () => {
    const named = [...neededBy("peerDependencies"), ...neededBy("peerDependenciesMeta")];
    const peers = named.map(([name]) => [name, { optional: true }]);
    expect(bundle.peerDependenciesMeta).toEqual(Object.fromEntries(peers));
  });

  it("has their version and their Node range", () => {
    for (const { version, engines } of scoped)
      expect([version, engines]).toEqual([bundle.version, bundle.engines]);
  });

  // installed.test.js runs an app on the floor of each major. The other tests run on a recent release of each.
  it.each(Object.entries(Object.fromEntries(neededBy("peerDependencies"))))(
    "accepts the majors of %s that are tested",
    (name, range) => {
      const workspace = [bundle, manifestOf("tests"), manifestOf("packages/testkit")];
      const tested = workspace
        .flatMap((manifest) => Object.entries({ ...manifest.dependencies, ...manifest.devDependencies }))
        .filter(([alias, spec]) => alias === name || spec.startsWith(`npm:${name}@`))
        .map(([, spec]) => /[~^](\d+)\./.exec(spec)[1]);
      expect(new Set(floorsOf(range).map((floor) => floor.split(".")[0]))).toEqual(
        new Set([...tested, ...(MAJORS[name] ?? [])]),
      );
    },
  );
});

it("the spillway package has an entry point for each package that users import, and none for internals", () => {
  const entries = scoped
    .filter(({ name }) => name !== "@spillway/http")
    .map(({ name }) => (name === "@spillway/core" ? "." : name.replace("@spillway", ".")));
  expect(Object.keys(bundle.exports).sort()).toEqual([...entries, "./package.json"].sort());
});
