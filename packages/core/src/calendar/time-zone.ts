// A "wall time" is what a zone's clocks read, as the epoch milliseconds at which UTC's would read the same.

export const DAY_MS = 86_400_000;
/** No zone has changed its offset twice within this time. */
const SPAN_MS = 3 * DAY_MS;
/** Anchors can come with each request, so a zone remembers only eight years' worth of spans. */
const MAX_SPANS = 1000;
const MAX_SPELLINGS = 2000;

/** A span in which the offset changes. Any other is just its offset, in seconds. */
interface Transition {
  readonly at: number;
  readonly before: number;
  readonly after: number;
}

const byLowerCase = new Map<string, TimeZone>();
const bySpelling = new Map<string, TimeZone>();

/** An IANA zone. Asking `Intl` takes as long as fifty decisions, so all callers in a zone share its answers. */
export class TimeZone {
  static readonly UTC: TimeZone = new TimeZone(undefined);

  readonly #format: Intl.DateTimeFormat | undefined;
  readonly #spans = new Map<number, number | Transition>();

  private constructor(format: Intl.DateTimeFormat | undefined) {
    this.#format = format;
  }

  /** Gives undefined for a name that Node does not know. */
  static named(spelling: string): TimeZone | undefined {
    const known = bySpelling.get(spelling);
    if (known) return known;
    const name = spelling.trim().toLowerCase();
    const format = byLowerCase.has(name) ? undefined : formatFor(name);
    if (format) byLowerCase.set(name, new TimeZone(format));
    const zone = byLowerCase.get(name);
    if (bySpelling.size >= MAX_SPELLINGS) bySpelling.clear();
    if (zone) bySpelling.set(spelling, zone);
    return zone;
  }

  wallTimeAt(time: number): number {
    return time + this.#offsetAt(time);
  }

  /** When the clocks read this. A time that comes twice is the first, and one that is skipped moves on by the skip. */
  timeOf(wallTime: number): number {
    const before = this.#offsetAt(wallTime - DAY_MS);
    const after = this.#offsetAt(wallTime + DAY_MS);
    if (before === after || this.#offsetAt(wallTime - before) === before) return wallTime - before;
    return wallTime - (this.#offsetAt(wallTime - after) === after ? after : before);
  }

  #offsetAt(time: number): number {
    if (!this.#format) return 0;
    const index = Math.floor(time / SPAN_MS);
    const span = this.#spans.get(index) ?? this.#learnSpan(index);
    if (typeof span === "number") return 1000 * span;
    return 1000 * (time < span.at ? span.before : span.after);
  }

  #learnSpan(index: number): number | Transition {
    let from = index * SPAN_MS;
    let to = from + SPAN_MS;
    const before = this.#askOffset(from);
    const after = this.#askOffset(to);
    while (before !== after && to - from > 1) {
      const middle = Math.floor((from + to) / 2);
      if (this.#askOffset(middle) === before) from = middle;
      else to = middle;
    }
    const span = before === after ? before : { at: to, before, after };
    if (this.#spans.size >= MAX_SPANS) this.#spans.clear();
    this.#spans.set(index, span);
    return span;
  }

  #askOffset(time: number): number {
    const text = (this.#format as Intl.DateTimeFormat).format(time);
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(\D)(\d+):(\d+)(?::(\d+))?/.exec(text) ?? [];
    const offset = 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
    return sign === "+" ? offset : 0 - offset;
  }
}

function formatFor(timeZone: string): Intl.DateTimeFormat | undefined {
  // Only some releases of Node take an offset such as "+02:00", and a fleet may run several.
  if (!/^[a-z]/.test(timeZone)) return undefined;
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset", year: "numeric" });
  } catch {
    return undefined;
  }
}
