import { parseArgs } from "node:util";
import { runRow } from "./harness/run-row.ts";
import { judge, type Result } from "./report/judge.ts";
import { figuresTable, verdictTable } from "./report/tables.ts";
import { writeDocs } from "./report/write-docs.ts";
import { ROWS } from "./rows/index.ts";

const USAGE = `npm run bench -- [filter ...] [options]

  filter      Run the rows whose name holds any of these, such as "targets", "redis" or "targets/koa".
  --rounds N  Run N rounds in one process for each contender: quicker, and less sure.
  --figures   Also print every contender's figures.
  --write     Put the tables and the chart in docs/. A section is rewritten only if all of its rows ran.
  --help      Show this.

Rows:
${ROWS.map(({ id, title }) => `  ${id.padEnd(34)}${title}`).join("\n")}`;

function refuse(problem: string): never {
  console.error(`${USAGE}\n\n${problem}`);
  process.exit(2);
}

function readArguments() {
  const flag = { type: "boolean" } as const;
  try {
    return parseArgs({
      allowPositionals: true,
      options: { rounds: { type: "string" }, figures: flag, write: flag, help: flag },
    });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { values: options, positionals: filters } = readArguments();
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}
const matches = (id: string) => filters.some((filter) => id.includes(filter.toLowerCase()));
const rows = filters.length > 0 ? ROWS.filter(({ id }) => matches(id)) : ROWS;
if (rows.length === 0) refuse(`No row's name holds ${filters.join(" or ")}.`);
if (!/^[1-9]\d*$/.test(options.rounds ?? "1"))
  refuse(`--rounds needs a whole number from 1, but was ${options.rounds}.`);

const results: Result[] = [];
for (const [index, row] of rows.entries()) {
  const schedule = options.rounds
    ? { ...row.schedule, processes: 1, rounds: Number(options.rounds) }
    : row.schedule;
  const start = performance.now();
  process.stderr.write(`[${index + 1}/${rows.length}] ${row.id} `);
  try {
    const rounds = await runRow(row, schedule, () => process.stderr.write("."));
    results.push({ row, rounds, lines: row.comparisons.map((comparison) => judge(comparison, rounds)) });
    console.error(` ${((performance.now() - start) / 1000).toFixed(0)} s`);
  } catch (error) {
    console.error(` ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

if (options.figures) console.log(`\n${figuresTable(results)}`);
console.log(`\n${verdictTable(results)}`);
if (results.length < rows.length)
  console.error(`\n${rows.length - results.length} rows failed and are not shown.`);
if (options.write) await writeDocs(results);
