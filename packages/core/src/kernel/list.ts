// A list of numbers. In Redis, script/list.ts stands in for this file. Here a list is changed in place where it has
// room, so one that has been given to a function that returns a list is not to be used again.

/** No list is longer than a log's page. */
export const MOST_NUMBERS = 156;

/** A stretch of an array, which may hold other lists too. */
export interface List {
  numbers: Float64Array;
  /** Where its stretch begins. `start` lies past that once `withoutFirst` has dropped some numbers. */
  base: number;
  start: number;
  length: number;
  /** A copy of its first number. Most decisions read no other, and so do not wait for the array to come from memory. */
  first: number;
  /** How long its stretch is. */
  room: number;
  /** Set on a list that is pointed at one stretch after another. It moves here when it outgrows one. */
  readonly spare: Float64Array | undefined;
}

export function emptyList(spare?: Float64Array): List {
  return { numbers: spare ?? new Float64Array(0), base: 0, start: 0, length: 0, first: NaN, room: 0, spare };
}

export const EMPTY_LIST: List = emptyList();

export function lengthOf(list: List): number {
  return list.length;
}

export function numberAt(list: List, index: number): number {
  return index === 0 ? list.first : list.numbers[list.start + index];
}

/** The list in which `count` numbers from `index` on have made way for others. */
export function spliced(list: List, index: number, count: number, ...others: number[]): List {
  const result = withRoom(list, others.length - count);
  const { numbers, start, length } = result;
  const at = start + index;
  if (others.length !== count) numbers.copyWithin(at + others.length, at + count, start + length);
  for (let offset = 0; offset < others.length; offset++) numbers[at + offset] = others[offset];
  result.length += others.length - count;
  result.first = numbers[start];
  return result;
}

/** The same, where two numbers make way for two. */
export function replaced(list: List, index: number, first: number, second: number): List {
  list.numbers[list.start + index] = first;
  list.numbers[list.start + index + 1] = second;
  if (index === 0) list.first = first;
  return list;
}

/** It only moves the list's start. The array stays as it is, since a store need not save this change. */
export function withoutFirst(list: List, count: number): List {
  list.start += count;
  list.length -= count;
  if (list.length > 0) list.first = list.numbers[list.start];
  return list;
}

/** The list with two more numbers at its end. */
export function extended(list: List, first: number, second: number): List {
  const result = withRoom(list, 2);
  const end = result.start + result.length;
  result.numbers[end] = first;
  result.numbers[end + 1] = second;
  if (result.length === 0) result.first = first;
  result.length += 2;
  return result;
}

/** A copy that shares its array with no other list. */
export function copyOf(list: List): List {
  const { numbers, base, start, length, first, room } = list;
  const copy = { numbers, base, start, length, first, room, spare: undefined };
  return moveTo(new Float64Array(MOST_NUMBERS), copy);
}

/** A loop, since `set` needs a subarray, which costs more than copying a list. */
export function copyNumbers(
  from: Float64Array,
  start: number,
  count: number,
  to: Float64Array,
  at: number,
): void {
  for (let offset = 0; offset < count; offset++) to[at + offset] = from[start + offset];
}

function withRoom(list: List, more: number): List {
  const { numbers, base, start, length } = list;
  if (length + more > list.room) return list.spare ? moveTo(list.spare, list) : copyOf(list);
  if (start > base) numbers.copyWithin(base, start, start + length);
  list.start = base;
  return list;
}

function moveTo(numbers: Float64Array, list: List): List {
  copyNumbers(list.numbers, list.start, list.length, numbers, 0);
  list.numbers = numbers;
  list.base = list.start = 0;
  list.room = numbers.length;
  return list;
}
