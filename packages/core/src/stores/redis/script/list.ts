// Stands in for kernel/list.ts. A list is a stored counter, whose head is passed over, so reading one copies nothing.
import { Bytes } from "../stored-format.ts";
import { pack, select, sub, unpackBytes } from "./lua.ts";

export type List = string;

/** As many characters as a head has bytes. */
export const EMPTY_LIST: List = "-----------------------------------";

export function lengthOf(list: List): number {
  return (list.length - Bytes.Head) / 8;
}

export function numberAt(list: List, index: number): number {
  const [value] = unpackBytes("<d", list, Bytes.Head + 1 + 8 * index);
  return value;
}

export function spliced(list: List, index: number, count: number, ...others: number[]): List {
  const at = Bytes.Head + 8 * index;
  const added = select("#", ...others);
  // What stands before the first number is never read, so the oldest go in one cut.
  if (index + added === 0) return sub(list, 1 + 8 * count);
  const bytes = added > 0 ? pack(added === 2 ? "<dd" : sub("<ddd", 1, 1 + added), ...others) : "";
  // Adding at the end is usual, and each piece of a string costs a copy.
  return at === list.length ? list + bytes : sub(list, 1, at) + bytes + sub(list, at + 8 * count + 1);
}

export function extended(list: List, first: number, second: number): List {
  return list + pack("<dd", first, second);
}
