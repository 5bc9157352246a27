// Stands in for kernel/list.ts. A list is a stored counter, whose head is passed over, so reading one copies nothing.
//
// Lua hashes each byte of each new string, which for a full log is a quarter of a decision. So a list that has only been
// `extended` by whole times and few units is packed: after one byte of padding, each such pair shares a double.
import { Bytes, Packed } from "../stored-format.ts";
import { pack, select, sub, table, unpackBytes } from "./lua.ts";

export type List = string;

/** As many characters as a head has bytes. */
export const EMPTY_LIST: List = "-----------------------------------";

function isPacked(list: List): boolean {
  return list.length % 8 === Packed.Start % 8;
}

export function lengthOf(list: List): number {
  return isPacked(list) ? (list.length - Packed.Start) / 4 : (list.length - Bytes.Head) / 8;
}

function doubleAt(list: List, position: number): number {
  const [value] = unpackBytes("<d", list, position);
  return value;
}

export function numberAt(list: List, index: number): number {
  if (!isPacked(list)) return doubleAt(list, Bytes.Head + 1 + 8 * index);
  if (index % 2 > 0) return (doubleAt(list, Packed.Start - 3 + 4 * index) % 1) * Packed.Units;
  const pair = doubleAt(list, Packed.Start + 1 + 4 * index);
  return pair - (pair % 1);
}

function unpacked(list: List): List {
  if (!isPacked(list)) return list;
  const parts = [EMPTY_LIST];
  for (let index = 0; index < lengthOf(list); index++) parts[index + 1] = pack("<d", numberAt(list, index));
  return table.concat(parts);
}

/** The list without its first pairs of numbers. What stands before a list is never read, so they go in one cut. */
export function withoutFirst(list: List, count: number): List {
  const rest = sub(list, 1 + (isPacked(list) ? 4 : 8) * count);
  return rest.length > Packed.Start ? rest : EMPTY_LIST;
}

export function extended(list: List, first: number, second: number): List {
  const pair = first + second / Packed.Units;
  const fits = (pair % 1) * Packed.Units === second;
  if (fits && isPacked(list)) return list + pack("<d", pair);
  if (fits && list.length === Bytes.Head) return list + pack("<xd", pair);
  return unpacked(list) + pack("<dd", first, second);
}

/** The list in which `count` numbers from `index` on have made way for others. */
export function spliced(packed: List, index: number, count: number, ...others: number[]): List {
  const list = unpacked(packed);
  const at = Bytes.Head + 8 * index;
  const added = pack(sub("<ddd", 1, 1 + select("#", ...others)), ...others);
  return sub(list, 1, at) + added + sub(list, at + 8 * count + 1);
}
