// Runs one contender of one row: for main.ts, or by hand for a profile.
//   node --cpu-prof apps/bench/dist/worker.mjs <row> <contender> [seconds]
import { on } from "node:events";
import { exit } from "./harness/cleanup.ts";
import type { Trial } from "./harness/row.ts";
import type { Order } from "./harness/run-row.ts";
import { ROWS } from "./rows/index.ts";

function pick<Item>(what: string, name: string, items: Record<string, Item>): Item {
  if (Object.hasOwn(items, name)) return items[name];
  throw `Name one of these ${what}:\n  ${Object.keys(items).join("\n  ")}`;
}

async function takeOrders(trial: Trial): Promise<void> {
  const orders = on(process, "message") as AsyncIterable<[Order]>;
  process.send?.({});
  for await (const [order] of orders) {
    process.send?.((await (order === "verify" ? trial.verify?.() : trial.turn(order.turnMs))) ?? {});
  }
}

async function runAlone(trial: Trial, seconds: number): Promise<void> {
  const end = performance.now() + seconds * 1000;
  do console.log(await trial.turn(1000));
  while (performance.now() < end);
  await trial.verify?.();
}

for (const event of ["disconnect", "SIGINT", "SIGTERM"]) process.once(event, () => exit(1));

try {
  const [id, name, seconds = "5"] = process.argv.slice(2);
  const row = pick("rows", id, Object.fromEntries(ROWS.map((each) => [each.id, each])));
  const trial = await pick("contenders", name, row.contenders)();
  await (process.send ? takeOrders(trial) : runAlone(trial, Number(seconds)));
  await exit(0);
} catch (error) {
  console.error(error);
  await exit(1);
}
