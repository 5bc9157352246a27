import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { accuracyRows } from "../../docs/algorithms/accuracy.mjs";
import { pictures } from "../../docs/algorithms/pictures.mjs";

const read = (path) => readFile(new URL(`../../docs/${path}`, import.meta.url), "utf8");
const STALE = "Run node docs/algorithms/make.mjs";

it("the manual's pictures show today's decisions", async () => {
  for (const [name, svg] of await pictures()) {
    expect(await read(`algorithms/${name}`), STALE).toBe(svg);
    expect(await read("algorithms.md")).toContain(`(algorithms/${name})`);
  }
});

it("the manual's accuracy table holds today's figures", async () => {
  const unpadded = (await read("algorithms.md")).replace(/ +/g, " ");
  expect(unpadded, STALE).toContain(accuracyRows().join("\n"));
});
