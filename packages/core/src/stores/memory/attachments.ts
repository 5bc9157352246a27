// What is too large or too rare for a slot, and what it weighs.
import { copyOf, type List } from "../../kernel/list.ts";
import type { Pages, Status } from "../../kernel/types.ts";

export class PagesInMemory implements Pages {
  readonly #lists: (List | undefined)[] = [];
  readonly #freed: number[] = [];

  get count(): number {
    return this.#lists.length - this.#freed.length;
  }

  read(page: number): List {
    return this.#lists[page] as List;
  }

  write(page: number, list: List): void {
    // A claim's own list goes on to the next caller.
    this.#lists[page] = list.spare ? copyOf(list) : list;
  }

  allocate(): number {
    return this.#freed.pop() ?? this.#lists.push(undefined) - 1;
  }

  free(page: number): void {
    this.#lists[page] = undefined;
    this.#freed.push(page);
  }
}

/** A log that has outgrown one list. */
export interface LongLog {
  readonly root: List;
  readonly height: number;
  readonly pages: PagesInMemory;
  /** As it was when this was saved. */
  readonly pageCount: number;
}

/** A fixed window's list. */
export type Notes = readonly number[];

export type Attachment = LongLog | Notes | Status;

const NOTES_BYTES = 64;
const PAGE_BYTES = 1700;
const STATUS_BYTES = 240;

/** About what V8 spends on it. */
export function bytesOf(attachment: Attachment | undefined): number {
  if (attachment === undefined) return 0;
  if ("length" in attachment) return NOTES_BYTES;
  if ("root" in attachment) return (attachment.pageCount + 1) * PAGE_BYTES;
  return STATUS_BYTES + 2 * attachment.shownKey.length;
}
