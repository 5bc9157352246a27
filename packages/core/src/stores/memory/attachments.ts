// What is too large or too rare for a slot, and what it weighs.
import { type List, SHORT_LIST } from "../../kernel/list.ts";
import { Page } from "../../kernel/log/tree.ts";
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
    this.#lists[page] = list;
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
export interface Notes {
  readonly notes: List;
}

/** A bare list is a short log. */
export type Attachment = List | LongLog | Notes | Status;

export function isLog(attachment: Attachment | undefined): boolean {
  return attachment !== undefined && ("length" in attachment || "root" in attachment);
}

const LIST_BYTES = 48;
const STATUS_BYTES = 240;

/** One that grows in place has room to spare. */
export function bytesOfList(length: number): number {
  return LIST_BYTES + (length > SHORT_LIST ? 10 * length + 128 : 8 * length);
}

/** About what V8 spends on it. */
export function bytesOf(attachment: Attachment | undefined): number {
  if (attachment === undefined) return 0;
  if ("notes" in attachment) return LIST_BYTES + bytesOf(attachment.notes);
  if ("length" in attachment) return bytesOfList(attachment.length);
  if ("root" in attachment) return (attachment.pageCount + 1) * bytesOfList(Page.Numbers);
  return STATUS_BYTES + 2 * attachment.shownKey.length;
}
