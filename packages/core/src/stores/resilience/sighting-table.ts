import type { Quota } from "../contract.ts";

/** The numbers in a row. `Sighting` says what those mean that have no comment. */
export const enum Field {
  /** 0 for a free row. */
  Id,
  /** That of the quota in which the row counts. */
  WindowMs,
  Used,
  LastCost,
  SeenAt,
  UsedSince,
  WholeAt,
  BlockedUntil,
  /** The units that the caller was seen to spend lately, through this process and through others. */
  Own,
  Others,
  /** One more than the caller's own limit, so that 0 is none. */
  OwnLimit,
  /** 1 if the row has changed since an outage last used it. */
  IsNews,
}

const FIELDS = 12;
/** A row is among this many that follow the place that its id gives. */
const REACH = 16;
/** About 14 MB. */
const MAX_ROWS = 131_072;
const LITTLE_USED = 1 / 20;
/** A read whose value goes nowhere would be optimized away. */
const sink = new Float64Array(1);

/**
 * A cache with a row for each rule and caller. It grows with use. At its full size, a newcomer takes the row of the
 * caller within reach who has used the least, so a flood of new keys pushes out no spent or blocked one.
 */
export class SightingTable {
  /** A row is named by where it starts in this. The array is replaced when the table grows. */
  fields: Float64Array = new Float64Array(REACH * FIELDS);
  #quotas = new Array<Quota | undefined>(REACH);

  /**
   * Brings these ids' rows into the processor's cache. Waiting for memory is most of what a row costs, and in a loop this
   * short the waits overlap.
   */
  prefetch(ids: readonly number[], count: number): void {
    const { fields } = this;
    let sum = 0;
    for (let index = 0; index < count; index++) {
      const at = this.#placeOf(ids[index], 0);
      sum += fields[at] + fields[at + FIELDS / 2] + fields[at + FIELDS - 1];
    }
    sink[0] = sum;
  }

  /** Gives the id's row, or -1. With a `wanted` of 0, it gives a free row that the id could have. */
  find(id: number, wanted: number = id): number {
    for (let step = 0; step < REACH; step++) {
      const at = this.#placeOf(id, step);
      const found = this.fields[at + Field.Id];
      if (found === wanted) return at;
      if (found === 0) break;
    }
    return -1;
  }

  /** Makes a row of zeros. */
  add(id: number, now: number): number {
    let at = this.find(id, 0);
    if (at < 0) at = this.#leastUsed(id, now);
    if (this.#quotas.length < MAX_ROWS && this.#worthOf(at, now) > 0) {
      this.#grow();
      return this.add(id, now);
    }
    for (let field = 0; field < FIELDS; field++) this.fields[at + field] = 0;
    this.fields[at + Field.Id] = id;
    return at;
  }

  quotaAt(at: number): Quota | undefined {
    return this.fields[at + Field.WindowMs] > 0 ? this.#quotas[at / FIELDS] : undefined;
  }

  countIn(at: number, quota: Quota): void {
    this.fields[at + Field.WindowMs] = quota.windowMs;
    this.#quotas[at / FIELDS] = quota;
  }

  #placeOf(id: number, step: number): number {
    return (((id | 0) + step) & (this.#quotas.length - 1)) * FIELDS;
  }

  /** It stops at one that has used little, as each row is a read from far off in memory. */
  #leastUsed(id: number, now: number): number {
    let victim = 0;
    let least = Infinity;
    for (let step = 0; step < REACH && least > LITTLE_USED; step++) {
      const at = this.#placeOf(id, step);
      const worth = this.#worthOf(at, now);
      if (worth >= least) continue;
      least = worth;
      victim = at;
    }
    return victim;
  }

  /** 0 for a free or expired row, 2 for a blocked caller, and else the part of the quota that is used. */
  #worthOf(at: number, now: number): number {
    if (now < this.fields[at + Field.BlockedUntil]) return 2;
    if (now >= this.fields[at + Field.WholeAt]) return 0;
    return Math.min(1, this.fields[at + Field.Used] / (this.quotaAt(at) as Quota).capacity);
  }

  #grow(): void {
    const { fields } = this;
    const quotas = this.#quotas;
    this.fields = new Float64Array(2 * fields.length);
    this.#quotas = new Array(2 * quotas.length);
    for (let from = 0; from < fields.length; from += FIELDS) {
      const id = fields[from + Field.Id];
      const to = id === 0 ? -1 : this.find(id, 0);
      if (to < 0) continue;
      for (let field = 0; field < FIELDS; field++) this.fields[to + field] = fields[from + field];
      this.#quotas[to / FIELDS] = quotas[from / FIELDS];
    }
  }
}
