import { copyNumbers, type List, MOST_NUMBERS } from "../../kernel/list.ts";
import type { Usage } from "./usage.ts";

/** What stands before a log's entries, by its distance from them. */
const enum Header {
  /** The counter's `extra`. In a free block, the place of the next free one of its size. */
  Units = 2,
  Length = 1,
  Size = Units,
}

/** With its share of the arena's free room. */
const BYTES_PER_NUMBER = 10;

/** Blocks come in few sizes, so that a log seldom moves and a freed block soon finds a use. */
function blockSize(length: number): number {
  return length <= 2 ? 4 : length <= 6 ? 8 : (length + Header.Size + 15) & ~15;
}

const sizeClass = (size: number): number => size >> 3;

/**
 * The short logs of one shard, side by side in one array. An array for each would cost a decision two more cache
 * misses, and the collector a copy of each. A log is known by its place, which is never 0.
 */
export class LogArena {
  readonly #usage: Usage;
  #numbers: Float64Array;
  /** Where the last block ends. */
  #end = 0;
  /** How many numbers are in the blocks that are in use. */
  #held = 0;
  /** The place of the first free block of each size class. */
  readonly #free: number[] = new Array(sizeClass(blockSize(MOST_NUMBERS)) + 1).fill(0);

  constructor(usage: Usage, size = 0) {
    this.#usage = usage;
    this.#numbers = new Float64Array(size);
  }

  /** Whether its free room is more than this part of what it holds, and `allowance` numbers besides. */
  isSparse(part: number, allowance: number): boolean {
    return this.#numbers.length > (1 + part) * this.#held + allowance;
  }

  /** Whether it would have to grow to take this list. */
  isFullFor({ length }: List): boolean {
    const size = blockSize(length);
    return this.#free[sizeClass(size)] === 0 && this.#end + size > this.#numbers.length;
  }

  sizeAt(place: number): number {
    return blockSize(this.#numbers[place - Header.Length]);
  }

  /** Points the list at a log, which the kernel then changes where it lies, and gives its units. */
  open(place: number, list: List): number {
    const numbers = this.#numbers;
    list.numbers = numbers;
    list.start = place;
    list.length = numbers[place - Header.Length] | 0;
    list.room = blockSize(list.length) - Header.Size;
    return numbers[place - Header.Units];
  }

  /** Saves a list that was opened at this place, and returns whether it still belongs there. */
  close(place: number, list: List, units: number): boolean {
    const isThere = list.numbers === this.#numbers && list.start === place && list.length > 0;
    if (!isThere || blockSize(list.length) !== list.room + Header.Size) return false;
    this.#describe(place, list.length, units);
    return true;
  }

  /** Gives the place of a copy of the list. */
  add({ numbers, start, length }: List, units: number): number {
    const size = blockSize(length);
    const place = this.#allocate(size);
    copyNumbers(numbers, start, length, this.#numbers, place);
    this.#describe(place, length, units);
    this.#usage.add(0, BYTES_PER_NUMBER * size);
    return place;
  }

  /** Takes over a log from an arena that is being given up, and gives its new place. */
  adopt(from: LogArena, place: number): number {
    const size = from.sizeAt(place);
    const newPlace = this.#allocate(size);
    copyNumbers(from.#numbers, place - Header.Size, size, this.#numbers, newPlace - Header.Size);
    return newPlace;
  }

  /** Gives the log's units. */
  remove(place: number): number {
    const size = this.sizeAt(place);
    const units = this.#numbers[place - Header.Units];
    this.#numbers[place - Header.Units] = this.#free[sizeClass(size)];
    this.#free[sizeClass(size)] = place;
    this.#held -= size;
    this.#usage.add(0, -BYTES_PER_NUMBER * size);
    return units;
  }

  #allocate(size: number): number {
    this.#held += size;
    const place = this.#free[sizeClass(size)];
    if (place > 0) {
      this.#free[sizeClass(size)] = this.#numbers[place - Header.Units] | 0;
      return place;
    }
    this.#end += size;
    if (this.#end > this.#numbers.length) this.#grow();
    return this.#end - size + Header.Size;
  }

  #grow(): void {
    const numbers = new Float64Array(this.#end + (this.#end >> 2));
    numbers.set(this.#numbers);
    this.#numbers = numbers;
  }

  #describe(place: number, length: number, units: number): void {
    this.#numbers[place - Header.Units] = units;
    this.#numbers[place - Header.Length] = length;
  }
}
