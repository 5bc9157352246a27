// Stands in for kernel/list.ts. Lua copies and hashes each byte of each new string, which for a full log would be half
// of a decision. So a list is a view of the value that it was read from, and is joined only when it is saved.
//
// For the same reason, a list that has only been `extended` by whole times and few units is packed: each such pair of
// numbers shares a double.
import { Packed } from "../stored-format.ts";
import { pack, select, sub, table, unpackBytes } from "./lua.ts";

const enum Step {
  Packed = 4,
  Plain = 8,
}

/** It never changes, so the build can keep its fields in locals. It then has no identity to compare. */
export interface List {
  /** The bytes that each number takes. */
  readonly step: Step;
  readonly bytes: string;
  /** What follows `bytes`. */
  readonly added: string;
  /** The position of the first number in those two. */
  readonly start: number;
}

export const EMPTY_LIST: List = { step: Step.Plain, bytes: "", added: "", start: 1 };

/** The list that is stored in these bytes, after a head of this length. */
export function listIn(bytes: string, headLength: number): List {
  const padding = (bytes.length - headLength) % 8;
  return { step: padding > 0 ? Step.Packed : Step.Plain, bytes, added: "", start: headLength + padding + 1 };
}

/** Whether it is still the list that `listIn` read from these bytes, with nothing added or dropped. */
export function isAsStored(list: List, bytes: string, headLength: number): boolean {
  return list.bytes === bytes && list.added === "" && list.start <= headLength + 2;
}

export function lengthOf(list: List): number {
  return (list.bytes.length + list.added.length + 1 - list.start) / list.step;
}

/** The bytes that `listIn` reads. */
export function withHead(head: string, list: List): string {
  const { bytes, added, start } = list;
  const padding = list.step === Step.Packed ? "\0" : "";
  if (start <= bytes.length) return head + padding + sub(bytes, start) + added;
  return lengthOf(list) > 0 ? head + padding + sub(added, start - bytes.length) : head;
}

function doubleAt(list: List, at: number): number {
  const size = list.bytes.length;
  return at > size ? unpackBytes("<d", list.added, at - size)[0] : unpackBytes("<d", list.bytes, at)[0];
}

export function numberAt(list: List, index: number): number {
  if (list.step === Step.Plain) return doubleAt(list, list.start + Step.Plain * index);
  if (index % 2 > 0) return (doubleAt(list, list.start + Step.Packed * (index - 1)) % 1) * Packed.Units;
  const pair = doubleAt(list, list.start + Step.Packed * index);
  return pair - (pair % 1);
}

/** Its numbers, each as a double. */
function doublesOf(list: List): string {
  if (list.step === Step.Plain) return withHead("", list);
  const parts: string[] = [];
  for (let index = 0; index < lengthOf(list); index++) parts[index] = pack("<d", numberAt(list, index));
  return table.concat(parts);
}

/** The units come back out of a pair only if the time is whole and they are few. */
function packs(time: number, units: number): boolean {
  return ((time + units / Packed.Units) % 1) * Packed.Units === units;
}

export function spliced(list: List, index: number, count: number, ...others: number[]): List {
  const size = select("#", ...others);
  const [time, units] = others;
  const keepsPairs = (index % 2) + (count % 2) === 0 && (size === 0 || (size === 2 && packs(time, units)));
  const step = keepsPairs ? list.step : Step.Plain;
  const old = step === Step.Packed ? sub(withHead("", list), 2) : doublesOf(list);
  let inserted = "";
  if (step === Step.Plain) inserted = pack(sub("<ddd", 1, 1 + size), ...others);
  else if (size > 0) inserted = pack("<d", time + units / Packed.Units);
  const bytes = sub(old, 1, step * index) + inserted + sub(old, step * (index + count) + 1);
  return { step, bytes, added: "", start: 1 };
}

export function replaced(list: List, index: number, first: number, second: number): List {
  return spliced(list, index, 2, first, second);
}

export function withoutFirst(list: List, count: number): List {
  return { step: list.step, bytes: list.bytes, added: list.added, start: list.start + count * list.step };
}

export function extended(list: List, first: number, second: number): List {
  let { step, bytes, added, start } = list;
  if (packs(first, second) && (step === Step.Packed || lengthOf(list) === 0)) {
    step = Step.Packed;
    added += pack("<d", first + second / Packed.Units);
  } else if (step === Step.Plain) added += pack("<dd", first, second);
  else {
    step = Step.Plain;
    bytes = doublesOf(list);
    added = pack("<dd", first, second);
    start = 1;
  }
  return { step, bytes, added, start };
}
