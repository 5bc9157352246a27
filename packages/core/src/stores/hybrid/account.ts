import { Kind } from "../../kernel/algorithms/index.ts";
import { Operation, Verdict } from "../../kernel/types.ts";
import { type Check, createCheck, followUp, type RuleQuota, type Store } from "../store.ts";

/** A key is busy from this many requests in one period, which is 50 a second. */
const BUSY_REQUESTS = 10;
export const PERIOD_MS = 200;
const MIN_LEASED_LIMIT = 100;
/** A lease takes at most this part of what is left, so leases shrink as a quota runs out. */
const MAX_SHARE = 1 / 16;
const LEASE_MS = 500;
const MAX_REFUSAL_MS = 500;
/** A refilling quota would otherwise draw the whole flood back to Redis for every unit. */
const MIN_REFUSAL_MS = 50;

interface Answer {
  check: Check;
  /** When it was asked for, on this process's monotonic clock, and until when it stands. */
  at: number;
  until: number;
}

/** What this process knows of one counter in Redis: how busy it is, and any lease or refusal. */
export class Account {
  readonly #redis: Store;
  #requests = 0;
  #units = 0;
  #lastRequests = 0;
  #lastUnits = 0;
  #lease: Answer | undefined;
  #unspent = 0;
  #refusal: Answer | undefined;
  /** What Redis last said was left. */
  #remaining = 0;
  #asking: Promise<void> | undefined;

  constructor(redis: Store) {
    this.#redis = redis;
  }

  note(cost: number): void {
    this.#requests++;
    this.#units += cost;
  }

  /** Whether the check can be answered here, either way. */
  canAnswer(check: Check, now: number): boolean {
    return this.#covers(check, now) || this.refuses(check, now);
  }

  refuses({ quota, cost }: Check, now: number): boolean {
    const refusal = this.#refusal;
    return (
      refusal !== undefined &&
      now < refusal.until &&
      refusal.check.quota === quota &&
      refusal.check.cost === cost
    );
  }

  /** Follows `canAnswer`. The figures are those of Redis's last answer, brought up to date. */
  answer(check: Check, now: number, spend: boolean): void {
    const refused = this.refuses(check, now);
    const { check: source, at, until } = (refused ? this.#refusal : this.#lease) as Answer;
    const ageMs = Math.floor(now - at);
    check.resetMs = Math.max(0, source.resetMs - ageMs);
    if (refused) {
      check.verdict = source.verdict;
      check.used = source.used;
      check.waitMs = Math.max(source.waitMs - ageMs, Math.ceil(until - now));
      return;
    }
    if (spend) this.#unspent -= check.cost;
    check.used = source.used - this.#unspent;
    check.mark = source.mark;
    check.markDetail = source.markDetail;
  }

  /** Undoes `answer` for a request that another rule went on to refuse. */
  giveBack(check: Check): void {
    if (check.verdict !== Verdict.Allowed) return;
    check.used -= check.cost;
    const paid = this.#lease?.check;
    if (paid?.mark === check.mark && paid.markDetail === check.markDetail) this.#unspent += check.cost;
    else this.#redis.run(Operation.Adjust, [followUp(check, -check.cost)]);
  }

  /** Takes in Redis's answer to a check that was sent at `at`. */
  learn(check: Check, at: number): void {
    if (check.degraded) return;
    const { quota, verdict } = check;
    this.#remaining = verdict === Verdict.Allowed ? quota.capacity - check.used : 0;
    if (verdict === Verdict.Allowed || !this.#isBusy) return;
    // Pausing for a tenth of the time that the quota takes to refill wastes none of it.
    const refills = quota.kind !== Kind.FixedWindow && isLeasable(quota);
    const pauseMs = refills
      ? Math.min(MIN_REFUSAL_MS, (quota.capacity * quota.windowMs) / quota.limit / 10)
      : 0;
    this.#refusal = { check, at, until: at + Math.min(MAX_REFUSAL_MS, Math.max(pauseMs, check.waitMs)) };
  }

  /** Asks for a lease if the key is busy and none is on its way. */
  askForLease({ quota, key, cost }: Check, now: number): void {
    if (this.#asking || !this.#isBusy || !isLeasable(quota)) return;
    const units = Math.floor(Math.min(Math.max(this.#units, this.#lastUnits), this.#remaining * MAX_SHARE));
    if (units < 2 * cost) return;
    this.#endLease();
    const check = createCheck({ ...quota, onStoreError: "open" } as RuleQuota, key, units);
    this.#asking = Promise.resolve(this.#redis.run(Operation.Attempt, [check])).then(() => {
      this.#asking = undefined;
      if (check.degraded) return;
      this.#remaining = quota.capacity - check.used;
      if (check.verdict !== Verdict.Allowed) return;
      check.quota = quota;
      this.#lease = { check, at: now, until: now + Math.min(LEASE_MS, paidForMs(check)) };
      this.#unspent = units;
    });
  }

  /** Called once a period. Returns whether there is any reason left to keep the account. */
  tick(now: number): boolean {
    if (this.#lease && now >= this.#lease.until) this.#endLease();
    this.#lastRequests = this.#requests;
    this.#lastUnits = this.#units;
    this.#requests = 0;
    this.#units = 0;
    return this.#lastRequests > 0 || this.#lease !== undefined || this.#asking !== undefined;
  }

  forgetRefusal(): void {
    this.#refusal = undefined;
  }

  /** Gives back all that is held, once any lease on its way has come. */
  async close(): Promise<void> {
    this.#refusal = undefined;
    this.#remaining = 0;
    this.#endLease();
    await this.#asking;
    this.#endLease();
  }

  get #isBusy(): boolean {
    return this.#requests >= BUSY_REQUESTS || this.#lastRequests >= BUSY_REQUESTS;
  }

  #covers({ quota, cost }: Check, now: number): boolean {
    const lease = this.#lease;
    return lease !== undefined && cost <= this.#unspent && now < lease.until && lease.check.quota === quota;
  }

  #endLease(): void {
    if (this.#lease && this.#unspent > 0)
      this.#redis.run(Operation.Adjust, [followUp(this.#lease.check, -this.#unspent)]);
    this.#lease = undefined;
    this.#unspent = 0;
  }
}

/** Logs and queues depend on when each unit is spent, and a small limit has no units to spare. */
function isLeasable({ kind, capacity, maxDelayMs }: RuleQuota): boolean {
  const countsOnly = kind === Kind.SlidingCounter || kind === Kind.FixedWindow || kind === Kind.TokenBucket;
  return countsOnly && maxDelayMs === 0 && capacity >= MIN_LEASED_LIMIT;
}

/** A lease ends with the window that paid for it. Redis's clock is read to the millisecond, hence the 1. */
function paidForMs({ quota, resetMs }: Check): number {
  if (quota.kind === Kind.TokenBucket) return Infinity;
  // A sliding counter is whole again no later than one window after its current one ends.
  return resetMs - 1 - (quota.kind === Kind.SlidingCounter ? quota.windowMs : 0);
}
