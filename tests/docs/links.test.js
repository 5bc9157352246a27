import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { filesIn, headingsOf, pages, proseOf, read, root } from "./support/manual.js";

/** As GitHub makes them. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function linksOf(page) {
  const targets = Array.from(
    proseOf(read(page)).matchAll(/\]\(([^)\s]+)\)|\bsrc="([^"]+)"/g),
    ([, link, source]) => link ?? source,
  );
  return targets
    .filter((target) => !/^https?:/.test(target))
    .map((target) => {
      const [path, anchor] = target.split("#");
      return { target, anchor, file: path ? join(dirname(page), path) : page };
    });
}

function resolves({ file, anchor }) {
  return existsSync(join(root, file)) && (!anchor || headingsOf(read(file)).map(anchorOf).includes(anchor));
}

it.each(pages)("the links in %s resolve", (page) => {
  expect(
    linksOf(page)
      .filter((link) => !resolves(link))
      .map(({ target }) => target),
  ).toEqual([]);
});

it("the README leads to every page", () => {
  const linked = linksOf("README.md").map(({ file }) => file);
  expect(filesIn("docs", /^[^/]+\.md$/).filter((page) => !linked.includes(page))).toEqual([]);
});

it("the npm scripts that the pages name exist", () => {
  const { scripts } = JSON.parse(read("package.json"));
  const named = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\bnpm run ([\w:-]+)/g), ([, name]) => name),
  );
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
});
