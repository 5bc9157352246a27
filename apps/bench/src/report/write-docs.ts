import { readFile, writeFile } from "node:fs/promises";
import { cpus, totalmem, type } from "node:os";
import { startRedis } from "@spillway/testkit";
import { SECTIONS } from "../rows/index.ts";
import { chart } from "./chart.ts";
import type { Result } from "./judge.ts";
import { figuresTable, verdictTable } from "./tables.ts";

/** From apps/bench/dist, where this runs. */
const DOCS = new URL("../../../docs/", import.meta.url);

async function describeMachine(): Promise<string> {
  const redis = await startRedis();
  const version = /redis_version:(\S+)/.exec(await redis.connect().info("server"))?.[1];
  await redis.stop();
  const hardware = `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return `Measured on ${hardware}, ${type()}, Node ${process.versions.node} and Redis ${version} on loopback.`;
}

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->` for each section that ran in full. */
export async function writeDocs(results: Result[]): Promise<void> {
  const file = new URL("benchmarks.md", DOCS);
  const machine = await describeMachine();
  let page = await readFile(file, "utf8");
  for (const [name, rows] of Object.entries(SECTIONS)) {
    const own = results.filter(({ row }) => rows.includes(row));
    if (own.length < rows.length) {
      console.error(`Left the ${name} section as it was: ${own.length} of its ${rows.length} rows ran.`);
      continue;
    }
    const details = `<details><summary>Every contender's figures</summary>\n\n${figuresTable(own)}\n\n</details>`;
    const between = new RegExp(`(?<=<!-- ${name} -->).*(?=<!-- /${name} -->)`, "s");
    if (!between.test(page)) throw new Error(`${file} needs <!-- ${name} --> and then <!-- /${name} -->.`);
    const parts = [machine, verdictTable(own), details];
    if (name === "targets") {
      await writeFile(new URL("benchmarks.svg", DOCS), chart(own));
      parts.unshift("![Spillway beside the best peer for each target](benchmarks.svg)");
    }
    page = page.replace(between, () => `\n${parts.join("\n\n")}\n`);
    console.error(`Wrote the ${name} section of docs/benchmarks.md.`);
  }
  await writeFile(file, page);
}
