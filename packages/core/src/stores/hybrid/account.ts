import { Kind } from "../../kernel/algorithms/index.ts";
import { Operation, Verdict } from "../../kernel/types.ts";
import { type Check, createCheck, followUp, type RuleQuota, type Store } from "../store.ts";

/** A key is busy from this many requests in one period, which is 50 a second. */
const BUSY_REQUESTS = 10;
export const PERIOD_MS = 200;
const MIN_LEASED_LIMIT = 200;
/** A process that goes quiet keeps no more than this from the others. */
const MAX_SHARE_OF_LIMIT = 1 / 100;
/** Leases shrink as a quota runs out. */
const MAX_SHARE_OF_REST = 1 / 16;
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
  /** Redis's last answer to a request. Only a busy key's refusal stands for any time. */
  #latest: Answer | undefined;
  /** What Redis last said was left. */
  #remaining = 0;
  #asking: Promise<void> | undefined;

  constructor(redis: Store) {
    this.#redis = redis;
  }

  note(cost: number): this {
    this.#requests++;
    this.#units += cost;
    return this;
  }

  /** Whether the lease can pay for this check. */
  covers({ quota, cost }: Check, now: number): boolean {
    const lease = this.#lease;
    return lease !== undefined && cost <= this.#unspent && now < lease.until && lease.check.quota === quota;
  }

  /** Whether Redis has just refused the same check, and the lease cannot pay for it either. */
  refuses(check: Check, now: number): boolean {
    const latest = this.#latest;
    return (
      latest !== undefined &&
      now < latest.until &&
      latest.check.quota === check.quota &&
      latest.check.cost === check.cost &&
      !this.covers(check, now)
    );
  }

  /** Follows `covers`. The figures are those that came with the lease, brought up to date. */
  spend(check: Check, now: number): void {
    const lease = this.#lease as Answer;
    this.#unspent -= check.cost;
    check.verdict = Verdict.Allowed;
    check.used = lease.check.used - this.#unspent;
    check.resetMs = leftOf(lease.check.resetMs, lease, now);
    check.waitMs = this.#unspent > 0 ? 0 : leftOf(lease.check.waitMs, lease, now);
    check.mark = lease.check.mark;
    check.markDetail = lease.check.markDetail;
  }

  /** Answers without spending, from what Redis last said. */
  recall(check: Check, now: number): void {
    const covered = this.covers(check, now);
    const source = covered ? this.#lease : this.#latest;
    if (source?.check.quota !== check.quota) return;
    check.used = source.check.used - (covered ? this.#unspent : 0);
    check.resetMs = leftOf(source.check.resetMs, source, now);
    if (!this.refuses(check, now)) return;
    check.verdict = source.check.verdict;
    check.waitMs = Math.max(leftOf(source.check.waitMs, source, now), Math.ceil(source.until - now));
  }

  /** Undoes `spend` for a request that another rule went on to refuse. */
  giveBack(check: Check): void {
    check.used -= check.cost;
    check.waitMs = 0;
    const paid = this.#lease?.check;
    if (paid?.mark === check.mark && paid.markDetail === check.markDetail) this.#unspent += check.cost;
    else this.#redis.run(Operation.Adjust, [followUp(check, -check.cost)]);
  }

  /** Takes in Redis's answer to a check that was sent at `at`. */
  learn(check: Check, at: number): void {
    if (check.degraded) return;
    const allowed = check.verdict === Verdict.Allowed;
    this.#remaining = allowed ? check.quota.capacity - check.used : 0;
    if (check.verdict === Verdict.Blocked) this.#endLease();
    this.#latest = { check, at, until: allowed || !this.#isBusy ? 0 : at + refusalMs(check) };
  }

  /** Asks for a lease if the key is busy and none is on its way. */
  askForLease({ quota, key, cost }: Check, now: number): void {
    if (this.#asking || !this.#isBusy || !isLeasable(quota)) return;
    const demand = Math.max(this.#units, this.#lastUnits);
    const units = Math.floor(
      Math.min(demand, quota.capacity * MAX_SHARE_OF_LIMIT, this.#remaining * MAX_SHARE_OF_REST),
    );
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
    this.#latest = undefined;
  }

  /** Gives back all that is held, once any lease on its way has come. */
  async close(): Promise<void> {
    this.#latest = undefined;
    this.#remaining = 0;
    this.#endLease();
    await this.#asking;
    this.#endLease();
  }

  get #isBusy(): boolean {
    return this.#requests >= BUSY_REQUESTS || this.#lastRequests >= BUSY_REQUESTS;
  }

  #endLease(): void {
    if (this.#lease && this.#unspent > 0) {
      this.#redis.run(Operation.Adjust, [followUp(this.#lease.check, -this.#unspent)]);
    }
    this.#lease = undefined;
    this.#unspent = 0;
  }
}

/** What is left by now of a span of time that came with an answer. */
function leftOf(spanMs: number, { at }: Answer, now: number): number {
  return Math.max(0, spanMs - Math.floor(now - at));
}

/** For how long a refusal is repeated without asking Redis. */
function refusalMs({ quota, waitMs }: Check): number {
  // Pausing for a tenth of the time that the quota takes to refill wastes none of it.
  const refills = quota.kind !== Kind.FixedWindow && isLeasable(quota);
  const pauseMs = refills
    ? Math.min(MIN_REFUSAL_MS, (quota.capacity * quota.windowMs) / quota.limit / 10)
    : 0;
  return Math.min(MAX_REFUSAL_MS, Math.max(pauseMs, waitMs));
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
