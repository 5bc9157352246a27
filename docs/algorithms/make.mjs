// Redraws the pictures of ../algorithms.md, and prints the rows of its accuracy table.
import { writeFile } from "node:fs/promises";
import { accuracyRows } from "./accuracy.mjs";
import { pictures } from "./pictures.mjs";

for (const [name, svg] of await pictures()) await writeFile(new URL(name, import.meta.url), svg);
console.log(accuracyRows().join("\n"));
