// The messages that encode.ts and decode.ts exchange with script/main.ts. They are binary, because formatting numbers as text would double
// Redis's work. Each part has a format for Lua's `struct`, and a type that names its fields.
//
// A request is a Header, then for each check a Check and any Details, Period and Receipt, and then each Quota.
// A reply is a ReplyHeader, then for each check: any Specials, any Remarks, and the head of its counter as the operation left it.
import type { Anchor, Kind, Verdict } from "../../kernel/types.ts";

export type Flag = 0 | 1;

export const enum Format {
  Header = "<ddHBd",
  Check = "<BHHd",
  Run = "<BH",
  Quota = "<BBBdddddddddBssBB",
  Fraction = "<d",
  Former = "<dd",
  Receipt = "<dBddd",
  Details = "<BddddH",
  Period = "<ddd",
  ReplyHeader = "<dB",
  Remarks = "<BBdd",
  Specials = "<BddddBB",
}

export type HeaderFields = [
  /** From this time on, the script does nothing. */
  deadline: number,
  /** The time, for a server on which scripts may not read the clock. Else 0. */
  senderTime: number,
  /** New counters take their generations from here on. */
  firstGeneration: number,
  /** Set if a record may be too long to read whole. */
  mayBeLong: Flag,
  /** How many bytes stand before the first Quota. */
  quotasOffset: number,
];

/** What may be added to a check's operation. */
export const enum Mark {
  HasDetails = 16,
  HasPeriod = 32,
  /** The last check of a request. */
  Last = 64,
  /** It asks for units, settles them or resets them, under a quota that needs no more than a counter. The short path may take it. */
  Plain = 128,
  /** The whole byte of a Check that a Run follows. It passes for a lone plain check, and 0 is no operation. */
  Run = Plain + Last,
}

export type CheckFields = [markedOperation: number, quotaIndex: number, keyIndex: number, cost: number];
export const CHECK_BYTES = 13;

export const RUN = 82;

/**
 * A run is several equal plain checks in a row, as a busy key has. Before them stand a Check for their whole cost and
 * this. If that Check is allowed, the script skips them, and replies with this and one answer for them all. If not, it
 * takes them one by one, and the reply has no trace of the run.
 */
export type RunFields = [marker: typeof RUN, length: number];
export const RUN_BYTES = 3;

export type QuotaFields = [
  kind: Kind,
  anchor: Anchor,
  shadow: Flag,
  limit: number,
  windowMs: number,
  capacity: number,
  maxDelayMs: number,
  overage: number,
  /** 0 for no ban. */
  banAfter: number,
  banWithinMs: number,
  banForMs: number,
  banMaxMs: number,
  recordNameLength: number,
  /** How the names of the format 1 keys end that held this counter, and the caller's status. */
  oldCounterName: string,
  oldStatusName: string,
  /** A Fraction follows for each. */
  alertCount: number,
  /** After those, a Former follows for each. */
  formerCount: number,
];

/** A window that `update` has replaced, as it is stored. */
export type FormerFields = [storedWindow: number, changedAt: number];
export const FORMER_BYTES = 16;

/** Each Settle and Renew has one. For a first Renew, it is all zeros. */
export type ReceiptFields = [
  cost: number,
  provisional: Flag,
  generation: number,
  expiresAt: number,
  used: number,
];
export const RECEIPT_BYTES = 33;

export type DetailsFields = [
  provisional: Flag,
  leaseMs: number,
  durationMs: number,
  longerThanMs: number,
  limit: number,
  /** That many bytes of UTF-8 follow. */
  shownKeyLength: number,
];

/** `nextEnd` is the end of the period after this one, or 0 if the request cannot arrive that late. */
export type PeriodFields = [start: number, end: number, nextEnd: number];
export const PERIOD_BYTES = 24;

/** With any but Done, the script has changed nothing and the reply ends there. */
export const enum ReplyStatus {
  Done = 0,
  TooLate = 1,
  /** This server lets a script read only the keys that it declares. */
  DeclareOldKeys = 2,
  /** This server lets no script read the clock. */
  NoClock = 3,
  /** By this server's clock, a calendar period that was sent is not the current one. */
  OtherPeriod = 4,
  /** This server would not let the script read a key that it had not declared. The key's slot may have moved. */
  KeyRefused = 5,
}

export type ReplyHeaderFields = [time: number, status: ReplyStatus];

/**
 * Stands before a head that has its `extra`. The first byte of each part tells which it is: this, a head's shape,
 * `SPECIALS`, `RUN`, or the verdict that begins the Remarks.
 */
export const LONG_HEAD = "L";

/** For any answer but a plain yes: with no wait, with `used` + `extra` units in use, and with no other check refused. */
export type RemarksFields = [verdict: Verdict, wentAhead: Flag, used: number, waitMs: number];

export const SPECIALS = 83;

/** What few answers have. Without it, the figures are the quota's as it was sent. */
export type SpecialsFields = [
  marker: typeof SPECIALS,
  delayMs: number,
  banMs: number,
  capacity: number,
  windowMs: number,
  alerts: number,
  /** The record has pages, so it had better not be read whole. */
  isLong: Flag,
];
