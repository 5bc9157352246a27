import { createAlgorithm } from "../../kernel/algorithms/index.ts";
import { carriesUntil, carryOver } from "../../kernel/carry-over.ts";
import { EMPTY_LIST } from "../../kernel/list.ts";
import { capacityFor, ownLimit } from "../../kernel/own-limit.ts";
import { beginPeriod, lengthOfWindow } from "../../kernel/period.ts";
import { statusExpiry } from "../../kernel/status.ts";
import {
  type Algorithm,
  type Claim,
  type Details,
  type Figures,
  Kind,
  type Status,
  Verdict,
} from "../../kernel/types.ts";
import type { Check, Quota, Result } from "../contract.ts";
import type { Fingerprint } from "../hasher.ts";
import { resultOf } from "../results.ts";
import { localQuota } from "./local-quota.ts";
import { MemoryCounter } from "./memory-counter.ts";
import { Worth, worthOf } from "./table.ts";
import type { Tables } from "./tables.ts";

const algorithms: Algorithm[] = [];
const NO_DETAILS: Details = {};

/** One check's way through the store: `find` its counter, `prepare` for the kernel, and `save` what that changed. */
export class MemoryClaim implements Claim {
  algorithm!: Algorithm;
  quota!: Figures;
  cost = 0;
  details: Details = NO_DETAILS;
  readonly counter: MemoryCounter;
  status: Status | undefined;
  verdict: Verdict = Verdict.Allowed;
  capacity!: number;
  windowMs!: number;
  used!: number;
  waitMs!: number;
  delayMs!: number;
  banMs!: number;
  alerts = 0;

  // Mostly a claim serves the same quota each time, so what follows from that is kept.
  salt!: Fingerprint;
  /** A charge that fits does no more than count. */
  onlyCounts = false;
  /** Until then, usage is carried over from the rule's former windows. */
  carriesUntil = 0;
  #asked: Quota | undefined;

  readonly #tables: Tables;
  readonly #instances: number;
  /** The store's hasher, which holds the caller of the check that is being loaded. */
  readonly #caller: Fingerprint;
  // The caller's fingerprint, under which their status is kept.
  #high = 0;
  #low = 0;
  #formerCounter: MemoryCounter | undefined;

  constructor(tables: Tables, caller: Fingerprint, instances: number) {
    this.counter = new MemoryCounter(tables);
    this.#tables = tables;
    this.#caller = caller;
    this.#instances = instances;
  }

  serve(quota: Quota): void {
    if (quota !== this.#asked || this.counter.table.isRetired) this.#turnTo(quota);
  }

  find(quota: Quota, generation: number): void {
    const { counter } = this;
    this.serve(quota);
    counter.load(this.#caller, this.salt);
    counter.generation = generation;
  }

  prepare(check: Check, now: number): void {
    const { counter } = this;
    // Pointing a long-lived object at a new one costs V8 a note for its collector, so that is done only when needed.
    this.details =
      check.provisional || check.leaseMs || check.receipt || check.durationMs !== undefined
        ? check
        : NO_DETAILS;
    this.cost = check.cost;
    this.verdict = Verdict.Allowed;
    this.capacity = this.quota.capacity;
    this.used = this.waitMs = this.delayMs = this.banMs = this.alerts = 0;
    this.#high = this.#caller.high;
    this.#low = this.#caller.low | 1;
    this.status = counter.table.statusAt(this.#caller, now);
    counter.changed = false;
    if (counter.keepsNotes) this.#findPeriod(check, now);
    if (this.status !== undefined || (counter.keepsNotes && counter.extra > 0)) this.#applyOwnLimit(now);
    if (now < this.carriesUntil) this.#carryOver(check.quota, now);
  }

  /** Saves what the kernel has changed, and gives the check's result. */
  save(check: Check, charged: boolean, now: number): Result {
    const { counter, status } = this;
    if (counter.changed) counter.save(worthOf(this.used, this.capacity), now);
    else if (this.verdict === Verdict.Limited) counter.markRefused();
    if (status?.changed) this.#saveStatus(status, now);
    return resultOf(check, this, counter, charged, now);
  }

  #turnTo(quota: Quota): void {
    const { counter } = this;
    algorithms[quota.kind] ??= createAlgorithm(quota.kind);
    this.algorithm = algorithms[quota.kind];
    this.quota = localQuota(quota, this.#instances);
    this.windowMs = quota.windowMs;
    counter.table = this.#tables.open(quota);
    counter.keepsNotes = quota.kind === Kind.FixedWindow;
    this.#asked = quota;
    this.salt = counter.table.windowOf(quota.kind, quota).salt;
    this.onlyCounts = onlyCounts(quota);
    this.carriesUntil = quota.formers ? carriesUntil(quota, quota.formers) : 0;
  }

  #findPeriod({ quota, calendar = quota.calendar }: Check, now: number): void {
    const { counter } = this;
    if (calendar === undefined) return;
    if (now >= counter.expiresAt) {
      const { start, end } = calendar.periodAt(now);
      beginPeriod(counter, start, end);
    }
    this.windowMs = lengthOfWindow(quota, counter);
  }

  #applyOwnLimit(now: number): void {
    const limit = ownLimit(this, now);
    if (limit === this.quota.limit) return;
    this.capacity = capacityFor(this.quota, limit);
    this.quota = { ...this.quota, limit, capacity: this.capacity };
    this.#asked = undefined;
  }

  #carryOver({ kind, formers = [] }: Quota, now: number): void {
    const { table } = this.counter;
    this.#formerCounter ??= new MemoryCounter(this.#tables);
    this.#formerCounter.table = table;
    for (const former of formers) {
      this.#formerCounter.load(this.#caller, table.windowOf(kind, former).salt);
      carryOver(this, this.#formerCounter, former, now);
    }
  }

  #saveStatus(status: Status, now: number): void {
    const { table } = this.counter;
    const counts = { expiresAt: statusExpiry(status), used: 0, extra: 0 };
    const worth = now < status.blockedUntil ? Worth.Blocked : Worth.Exhausted;
    status.changed = false;
    table.statusesUntil = Math.max(table.statusesUntil, counts.expiresAt);
    this.#tables.put(
      table,
      this.#high,
      this.#low,
      { counts, log: EMPTY_LIST, attachment: status, worth },
      now,
    );
  }
}

/** Whether a charge that fits under this quota does no more than count: it has no slot, alert or period. */
function onlyCounts({ kind, capacity, alertAt, calendar }: Quota): boolean {
  return kind !== Kind.Concurrency && capacity < Infinity && alertAt === undefined && calendar === undefined;
}
