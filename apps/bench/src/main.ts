import { parseArgs } from "node:util";
import type { Schedule } from "./harness/row.ts";
import { runRow } from "./harness/run-row.ts";
import { judge, type Result } from "./report/judge.ts";
import { figuresTable, verdictTable } from "./report/tables.ts";
import { writeDocs } from "./report/write-docs.ts";
import { ROWS } from "./rows/index.ts";

const USAGE = `npm run bench -- [filter ...] [options]

  filter         Run the rows whose name holds any of these, such as "targets", "redis" or "targets/koa".
  --rounds N     Run N rounds, in one process unless --processes is given: quicker, and less sure.
  --processes N  Repeat the rounds in N fresh processes for each contender.
  --figures      Also print every contender's figures.
  --write        Put the tables and the chart in docs/. A section is rewritten only if all of its rows ran.
  --help         Show this.

Rows:
${ROWS.map(({ id, title }) => `  ${id.padEnd(34)}${title}`).join("\n")}`;

function refuse(problem: string): never {
  console.error(`${USAGE}\n\n${problem}`);
  process.exit(2);
}

function readArguments() {
  const flag = { type: "boolean" } as const;
  const count = { type: "string" } as const;
  try {
    return parseArgs({
      allowPositionals: true,
      options: { rounds: count, processes: count, figures: flag, write: flag, help: flag },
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

const overrides: Partial<Schedule> = options.rounds ? { processes: 1 } : {};
for (const name of ["rounds", "processes"] as const) {
  const value = options[name];
  if (value === undefined) continue;
  if (!/^[1-9]\d*$/.test(value)) refuse(`--${name} needs a whole number from 1, but was ${value}.`);
  overrides[name] = Number(value);
}

const results: Result[] = [];
for (const [index, row] of rows.entries()) {
  const schedule = { ...row.schedule, ...overrides };
  const start = performance.now();
  process.stderr.write(`[${index + 1}/${rows.length}] ${row.id} `);
  try {
    const rounds = await runRow(row, schedule, () => process.stderr.write("."));
    results.push({
      row,
      rounds,
      lines: row.comparisons.map((comparison) => judge(comparison, rounds, schedule.rounds)),
    });
    console.error(` ${((performance.now() - start) / 1000).toFixed(0)} s`);
  } catch (error) {
    console.error(` ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

if (options.figures) console.log(`\n${figuresTable(results)}`);
console.log(`\n${verdictTable(results)}`);
if (results.length < rows.length)
  console.error(`\nRows that failed, and are not shown: ${rows.length - results.length}.`);
if (options.write) await writeDocs(results);
