import { Anchor, Kind, Operation } from "../../kernel/types.ts";
import type { Check, Quota, Receipt, Result } from "../contract.ts";
import { clearTimeout, performance, setTimeout } from "../real-time.ts";

/** A process that has stopped without closing is counted for this long. */
const TTL_MS = 30_000;
/** A fleet often starts or reconnects all at once, so the waits between renewals start short, and triple. */
const RENEW_MS = { first: 50, usual: 10_000 };
const MAX_RULES = 1000;

const SLOTS: Quota = {
  name: "~processes",
  kind: Kind.Concurrency,
  limit: 100_000,
  capacity: 100_000,
  windowMs: TTL_MS,
  maxDelayMs: 0,
  anchor: Anchor.Clock,
  shadow: false,
  ban: undefined,
  overage: 0,
  alertAt: undefined,
  calendar: undefined,
  recordName: "~processes",
  counterName: "cc:30s",
  ownCounterName: "cc:30s",
  onStoreError: "open",
};

/** Runs an operation on the shared store, such that a failure is no outage. It gives undefined if there is no connection. */
export type RunAside = (operation: Operation, check: Check) => Promise<Result> | undefined;

/** Counts the processes that enforce each rule, with or without traffic: each holds a concurrency slot in the shared store. */
export class Census {
  readonly #run: RunAside;
  readonly #members = new Map<string, Member>();

  constructor(run: RunAside) {
    this.#run = run;
  }

  /** As last counted, this one included. */
  processesOf(recordName: string): number {
    return this.#members.get(recordName)?.processes ?? 1;
  }

  /** Has this process counted under a rule, until the function that it gives is called. */
  join({ recordName }: Quota): () => void {
    if (!this.#members.has(recordName) && this.#members.size >= MAX_RULES) return () => {};
    const member = this.#members.get(recordName) ?? new Member(recordName, this.#run);
    this.#members.set(recordName, member);
    member.limiters++;
    return () => {
      if (--member.limiters > 0) return;
      this.#members.delete(recordName);
      member.leave();
    };
  }
}

/** This process's slot under one rule. */
class Member {
  processes = 1;
  /** Those that have the rule on this store, and are not closed. */
  limiters = 0;
  readonly #key: string;
  readonly #run: RunAside;
  #receipt: Receipt | undefined;
  #renewedAt = -Infinity;
  #waitMs = RENEW_MS.first;
  #timer: NodeJS.Timeout | undefined;

  constructor(key: string, run: RunAside) {
    this.#key = key;
    this.#run = run;
    this.#renewIn(0);
  }

  /** Nothing waits for this. If it is lost, the slot lapses. */
  leave(): void {
    clearTimeout(this.#timer);
    if (this.#receipt) this.#send(Operation.Settle, 0)?.catch(() => {});
    this.#receipt = undefined;
  }

  async #renew(): Promise<void> {
    const held = this.#receipt;
    const reply = this.#send(Operation.Renew, 1);
    if (!reply) return this.#renewIn(RENEW_MS.first);
    // The renewal uses the receipt up. Settled as well, it would free another process's slot.
    this.#receipt = undefined;
    this.#receipt = await reply.then(
      (result) => this.#count(result, held),
      () => held,
    );
    if (this.limiters === 0) return this.leave();
    this.#renewIn(this.#waitMs);
    this.#waitMs = Math.min(3 * this.#waitMs, RENEW_MS.usual);
  }

  #count({ used, receipt }: Result, held: Receipt | undefined): Receipt | undefined {
    const now = performance.now();
    // The others have been away too, or the store has lost their slots. They get time to come back.
    const isBack = now - this.#renewedAt > TTL_MS / 2 || receipt?.generation !== held?.generation;
    if (isBack) this.#waitMs = RENEW_MS.first;
    this.#renewedAt = now;
    this.processes = Math.max(used, this.#waitMs < RENEW_MS.usual ? this.processes : 1);
    return receipt;
  }

  #send(operation: Operation, cost: number): Promise<Result> | undefined {
    return this.#run(operation, { quota: SLOTS, key: this.#key, cost, receipt: this.#receipt });
  }

  /** The timer keeps neither the process alive, nor a store that was dropped without being closed. */
  #renewIn(ms: number): void {
    this.#timer = setTimeout(Member.#renewIfHeld, ms, new WeakRef(this)).unref();
  }

  static #renewIfHeld(held: WeakRef<Member>): void {
    const member = held.deref();
    if (member) member.#renew();
  }
}
