import { EMPTY_LIST, extended, type List, numberAt } from "../../kernel/list.ts";
import type { Counter } from "../../kernel/types.ts";
import type { Fingerprint } from "../hasher.ts";
import { type Attachment, type LongLog, type Notes, PagesInMemory } from "./attachments.ts";
import type { RuleTable } from "./rule-table.ts";
import type { Shard } from "./shard.ts";
import { Worth } from "./table.ts";
import type { Tables } from "./tables.ts";

/** Takes one caller's counter after another out of its table for the kernel to work on, and puts it back. */
export class MemoryCounter implements Counter {
  // NaN makes these doubles from the start. V8 cannot optimize code that holds a counter of an outdated layout.
  expiresAt: number = NaN;
  used: number = NaN;
  extra: number = NaN;
  generation = 0;
  log: List = EMPTY_LIST;
  height = 0;
  pages: PagesInMemory = new PagesInMemory();
  changed = false;

  /** Set by the claim: the table to look in, and whether lists there are a fixed window's notes. */
  table!: RuleTable;
  keepsNotes = false;

  /** Its own list, which it points at one short log after another. */
  readonly list: List;

  readonly #tables: Tables;
  // Where it was found.
  #high = 0;
  #low = 0;
  #shard!: Shard;
  #slot = 0;
  #hadAttachment = false;

  constructor(tables: Tables) {
    this.#tables = tables;
    this.list = tables.lendList();
  }

  load(caller: Fingerprint, salt: Fingerprint): void {
    const high = caller.high ^ salt.high;
    const low = (caller.low ^ salt.low) | 1;
    const shard = this.table.shardOf(low);
    const slot = shard.find(high, low);
    this.hold(high, low, shard, slot, shard.read(slot, this, this.list));
  }

  /** The rest of `load`, for a counter that has been read from this slot. */
  hold(high: number, low: number, shard: Shard, slot: number, attachment: LongLog | Notes | undefined): void {
    this.#high = high;
    this.#low = low;
    this.#shard = shard;
    this.#slot = slot;
    this.log = this.list;
    this.#hadAttachment = attachment !== undefined;
    if (attachment !== undefined || this.height > 0) this.#loadAttachment(attachment);
  }

  save(worth: number, now: number): void {
    const isInPlace = this.#isInPlace();
    const stored = isInPlace && this.#hadAttachment ? this.#shard.attachment(this.#slot) : undefined;
    const attachment = this.#attachment(stored);
    const log = attachment ? EMPTY_LIST : this.log;
    if (!isInPlace || attachment !== stored || this.expiresAt <= now) {
      this.#tables.put(this.table, this.#high, this.#low, { counts: this, log, attachment, worth }, now);
    } else if (this.#shard.write(this.#slot, this, log, worth))
      this.#tables.makeRoomForBytes(this.table, now);
  }

  markRefused(): void {
    if (this.#isInPlace()) this.#shard.setWorth(this.#slot, Worth.Refused);
  }

  /** A new counter has no place yet, and saving another entry can have moved an old one. */
  #isInPlace(): boolean {
    return this.#shard.holds(this.#slot, this.#high, this.#low);
  }

  #loadAttachment(stored: LongLog | Notes | undefined): void {
    if (stored !== undefined && "root" in stored) {
      this.log = stored.root;
      this.height = stored.height;
      this.pages = stored.pages;
      return;
    }
    // The pages of the last caller's log are that caller's.
    if (this.height > 0) this.pages = new PagesInMemory();
    this.height = 0;
    if (stored !== undefined) this.log = extended(this.log, stored[0], stored[1]);
  }

  #attachment(stored: Attachment | undefined): Attachment | undefined {
    const { log, height, pages } = this;
    if (height > 0) {
      // Mostly its pages have been changed in place, and there are as many as before.
      const isSame = stored && "root" in stored && stored.root === log && stored.pageCount === pages.count;
      return isSame ? stored : { root: log, height, pages, pageCount: pages.count };
    }
    return this.keepsNotes && log.length > 0 ? [numberAt(log, 0), numberAt(log, 1)] : undefined;
  }
}
