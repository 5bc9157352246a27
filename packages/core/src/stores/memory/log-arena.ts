import { copyNumbers, type List, MOST_NUMBERS } from "../../kernel/list.ts";
import type { Counts } from "../../kernel/types.ts";
import type { Usage } from "./usage.ts";

/** What stands before a log's entries, by its distance from them. */
const enum Header {
  /** Room for the counter's figures, if they are too large for its slot. */
  Used = 2,
  Extra = 1,
  /** In a free block, the place of the next free one of its size. */
  NextFree = Used,
  Size = Used,
}

/** Stands for a log: its place in the arena, times 256, plus its length. An arena stays under 4 million numbers. */
export type Handle = number;

const handleOf = (place: number, length: number): Handle => (place << 8) | length;
const placeOf = (handle: Handle): number => handle >> 8;
const lengthOf = (handle: Handle): number => handle & 255;

/** With its share of the arena's free room. */
const BYTES_PER_NUMBER = 10;

/** Blocks come in few sizes, so that a log seldom moves and a freed block soon finds a use. */
function blockSize(length: number): number {
  return length <= 2 ? 4 : length <= 6 ? 8 : (length + Header.Size + 15) & ~15;
}

/** Looking it up spares a decision the branches, which a processor cannot foresee. */
const SIZES = Uint8Array.from({ length: 256 }, (_, length) => blockSize(length));

export const sizeOf = (handle: Handle): number => SIZES[handle & 255];

/** The new handle of a list that was opened with this one, or 0 if it no longer belongs in its block. */
export function closed(handle: Handle, { base, start, length }: List): Handle {
  // One that has moved out has a base of 0. If the block has moved since, it took the kernel's changes along.
  const isInPlace = base > 0 && start === base && SIZES[length] === SIZES[handle & 255];
  return isInPlace ? (handle & ~255) | length : 0;
}

const sizeClass = (size: number): number => size >> 3;

/**
 * The short logs of one shard, side by side in one array. An array for each would cost a decision two more cache
 * misses, and the collector a copy of each. No log's place is 0.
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

  /** Points the list at a log, which the kernel then changes where it lies. It reads nothing of the log itself. */
  open(handle: Handle, list: List): void {
    list.numbers = this.#numbers;
    list.base = list.start = placeOf(handle);
    list.length = lengthOf(handle);
    list.room = sizeOf(handle) - Header.Size;
  }

  /** Reads the figures that `writeHeader` left, and the log's first number. */
  readHeader(list: List, counts: Counts): void {
    const { numbers, start } = list;
    counts.used = numbers[start - Header.Used];
    counts.extra = numbers[start - Header.Extra];
    list.first = numbers[start];
  }

  writeHeader(handle: Handle, used: number, extra: number): void {
    this.#numbers[placeOf(handle) - Header.Used] = used;
    this.#numbers[placeOf(handle) - Header.Extra] = extra;
  }

  /** Takes a copy of the list. */
  add({ numbers, start, length }: List): Handle {
    const size = blockSize(length);
    const place = this.#allocate(size);
    copyNumbers(numbers, start, length, this.#numbers, place);
    this.#usage.add(0, BYTES_PER_NUMBER * size);
    return handleOf(place, length);
  }

  /** Takes over a log from an arena that is being given up. */
  adopt(from: LogArena, handle: Handle): Handle {
    const size = sizeOf(handle);
    const place = this.#allocate(size);
    copyNumbers(from.#numbers, placeOf(handle) - Header.Size, size, this.#numbers, place - Header.Size);
    return handleOf(place, lengthOf(handle));
  }

  remove(handle: Handle): void {
    const size = sizeOf(handle);
    this.#numbers[placeOf(handle) - Header.NextFree] = this.#free[sizeClass(size)];
    this.#free[sizeClass(size)] = placeOf(handle);
    this.#held -= size;
    this.#usage.add(0, -BYTES_PER_NUMBER * size);
  }

  #allocate(size: number): number {
    this.#held += size;
    const place = this.#free[sizeClass(size)];
    if (place > 0) {
      this.#free[sizeClass(size)] = this.#numbers[place - Header.NextFree] | 0;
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
}
