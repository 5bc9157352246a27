// Version 2 of the stored format, which docs/stored-format.md describes. Every later release has to read it.

/** A value's first byte. None of these occurs in UTF-8, so no foreign text is taken for a record. */
export const enum Shape {
  /** Plus the algorithm's `Kind`: a counter alone. */
  Counter = 0xf5,
  Full = 0xfe,
}

/** The same for format 1: a counter alone, or with a status and any log. */
export const enum OldShape {
  Short = 0xf8,
  Long = 0xf9,
}

export const enum Stored {
  /** Shape, generation, window, `expiresAt` and `used`. */
  ShortHead = "<BHddd",
  /** The same, and `extra`. Any log follows. */
  Head = "<BHdddd",
  /** A full record's shape, and how many pages follow. */
  Preamble = "<BI4",
  /** After the pages: the first free one, until when the record is held, the status, how many counters there are, and the length of the shown key, which follows. */
  Body = "<I4ddddddddddBH",
  /** Before each counter: the height of its log, and its length. */
  CounterPrefix = "<BH",
}

export const enum Bytes {
  ShortHead = 27,
  Head = 35,
  Preamble = 5,
  BeforeStatus = 12,
  Body = 87,
  CounterPrefix = 3,
  /** In a long format 1 value: where the end of its block is. */
  BeforeOldBlock = 33,
  /** Its length, and room for a page's numbers. */
  Page = 1250,
}

/** A packed log begins with one byte of padding, by which its length tells it from any other. */
export const enum Packed {
  /** An entry is its time plus its units over this, so it has fewer. That is exact until the year 2109. */
  Units = 2048,
}

export type HeadFields = [
  shape: number,
  generation: number,
  window: number,
  expiresAt: number,
  used: number,
  extra: number,
];
