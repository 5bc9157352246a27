import { Kind, Operation, Verdict } from "../../kernel/types.ts";
import type { Check, Fit, Quota, Receipt, Result, Store } from "../contract.ts";
import { clearTimeout, setTimeout } from "../real-time.ts";
import { blankResult, fitOf, followUp, StoreReceipt, StoreResult } from "../results.ts";

/** A key is busy from this many requests in one period, which is 50 a second. */
const BUSY_REQUESTS = 10;
export const PERIOD_MS = 200;
const LEASABLE = [Kind.SlidingWindow, Kind.SlidingCounter, Kind.FixedWindow, Kind.TokenBucket, Kind.Gcra];
const MIN_LEASED_LIMIT = 200;
/** A process that goes quiet keeps no more than this from the others. */
const MAX_SHARE_OF_LIMIT = 1 / 100;
/** Leases shrink as a quota runs out. */
const MAX_SHARE_OF_REST = 1 / 16;
const LEASE_MS = 500;
/** Requests wait this long for a lease that is on its way, and then ask Redis for themselves. */
const LEASE_WAIT_MS = 10;
const MAX_REFUSAL_MS = 500;
/** A refilling quota would otherwise draw the whole flood back to Redis for every unit. */
const MIN_REFUSAL_MS = 50;

/** What Redis said to a check. */
interface Reply {
  check: Check;
  result: Result;
  /** When it was asked for, on this process's monotonic clock, and until when it stands. */
  at: number;
  until: number;
}

/** Units that were paid for in Redis in advance. */
interface Lease extends Reply {
  receipt: Receipt;
  unspent: number;
}

/** A lease that has been asked for. */
interface NextLease {
  quota: Quota;
  /** The units that no request is waiting for. */
  unclaimed: number;
  /** Resolves when it has come, has been refused, or is late. */
  waited: Promise<void>;
}

/** What this process knows of one counter in Redis: how busy it is, and any lease or refusal. */
export class KeyState {
  readonly #redis: Store;
  #requests = 0;
  #units = 0;
  #lastRequests = 0;
  #lastUnits = 0;
  #lease: Lease | undefined;
  /** Redis's last reply to a request. Only a busy key's refusal stands for any time. */
  #latest: Reply | undefined;
  /** What Redis last said was left. */
  #remaining = 0;
  #asking: Promise<void> | undefined;
  #next: NextLease | undefined;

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
    return lease !== undefined && cost <= lease.unspent && now < lease.until && lease.check.quota === quota;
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

  /** If a lease is on its way with units to spare for this check, gives the wait for it. */
  waitForLease({ quota, cost }: Check): Promise<void> | undefined {
    const next = this.#next;
    if (next?.quota !== quota || cost > next.unclaimed) return undefined;
    next.unclaimed -= cost;
    return next.waited;
  }

  /** Follows `covers`. The figures are those that came with the lease, brought up to date. */
  spend({ cost }: Check, now: number): Result {
    const lease = this.#lease as Lease;
    const { capacity, windowMs, used, resetMs, waitMs } = lease.result;
    lease.unspent -= cost;
    const answer = {
      verdict: Verdict.Allowed,
      capacity,
      windowMs,
      used: used - lease.unspent,
      waitMs: lease.unspent > 0 ? 0 : leftOf(waitMs, lease, now),
      delayMs: 0,
      banMs: 0,
    };
    return new StoreResult(answer, leftOf(resetMs, lease, now), new StoreReceipt(cost, false, lease.receipt));
  }

  /** As `covers` and `spend`, in short, if the lease has more than this check needs. */
  fit(check: Check, now: number): Fit | undefined {
    const lease = this.#lease;
    if (!lease || check.cost >= lease.unspent || !this.covers(check, now)) return undefined;
    const { capacity, windowMs, used, resetMs } = lease.result;
    if (windowMs !== check.quota.windowMs) return undefined;
    lease.unspent -= check.cost;
    return fitOf(
      check,
      lease.receipt,
      capacity,
      capacity - used + lease.unspent,
      leftOf(resetMs, lease, now),
    );
  }

  /** Answers without spending, from what Redis last said. */
  recall(check: Check, now: number): Result {
    const lease = this.covers(check, now) ? this.#lease : undefined;
    const source = lease ?? this.#latest;
    if (source?.check.quota !== check.quota) return blankResult(check);
    const { verdict, capacity, windowMs, used, resetMs, waitMs } = source.result;
    const refused = this.refuses(check, now);
    const answer = {
      verdict: refused ? verdict : Verdict.Allowed,
      capacity,
      windowMs,
      used: used - (lease?.unspent ?? 0),
      waitMs: refused ? Math.max(leftOf(waitMs, source, now), Math.ceil(source.until - now)) : 0,
      delayMs: 0,
      banMs: 0,
    };
    return new StoreResult(answer, leftOf(resetMs, source, now), undefined);
  }

  /** Undoes `spend` for a request that another rule went on to refuse. */
  giveBack(check: Check, receipt: Receipt): void {
    const lease = this.#lease;
    const isFromLease = lease?.receipt.expiresAt === receipt.expiresAt && lease.receipt.used === receipt.used;
    if (isFromLease) lease.unspent += check.cost;
    else this.#redis.run(Operation.Settle, [followUp(check, receipt, 0)]);
  }

  /** Takes in Redis's result for a check that was sent at `at`. */
  learn(check: Check, result: Result, at: number): void {
    if (result.degraded) return;
    const allowed = result.verdict === Verdict.Allowed;
    this.#remaining = allowed ? result.capacity - result.used : 0;
    if (result.verdict === Verdict.Blocked) this.#endLease();
    const stands = !allowed && result.verdict !== Verdict.Pending && this.#isBusy;
    const until = stands ? at + refusalMs(check.quota, result) : 0;
    this.#latest = { check, result, at, until };
  }

  /** Asks for a lease if the key is busy and none is on its way. */
  askForLease(check: Check, now: number): void {
    const { quota, key, cost, calendar } = check;
    // An override may have replaced the quota's.
    const capacity = this.#latest?.result.capacity ?? quota.capacity;
    if (this.#asking || !this.#isBusy || !isLeasable(quota, capacity)) return;
    const demand = Math.max(this.#units, this.#lastUnits);
    const units = Math.floor(
      Math.min(demand, capacity * MAX_SHARE_OF_LIMIT, this.#remaining * MAX_SHARE_OF_REST),
    );
    if (units < 2 * cost) return;
    this.#endLease();
    const leaseMs = leaseMsOf(quota);
    // During an outage, nothing is to be leased from the fallback.
    const asked: Check = { quota: { ...quota, onStoreError: "closed" }, key, cost: units, leaseMs, calendar };
    const endWait = this.#expect(quota, units);
    this.#asking = Promise.resolve(this.#redis.run(Operation.Attempt, [asked])).then(([result]) => {
      this.#asking = undefined;
      endWait();
      if (result.degraded) return;
      const { capacity, used, receipt } = result;
      this.#remaining = capacity - used;
      const until = now + Math.min(leaseMs, paidForMs(quota, result));
      if (receipt) this.#lease = { check, result, at: now, until, receipt, unspent: units };
    });
  }

  /** Called once a period. Returns whether there is any reason left to remember the key. */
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

  /** Lets requests wait for a lease. It gives the function that ends their wait. */
  #expect(quota: Quota, units: number): () => void {
    let wake: () => void;
    this.#next = { quota, unclaimed: units, waited: new Promise((resolve) => (wake = resolve)) };
    const endWait = (): void => {
      clearTimeout(timer);
      this.#next = undefined;
      wake();
    };
    const timer = setTimeout(endWait, LEASE_WAIT_MS);
    return endWait;
  }

  #endLease(): void {
    const lease = this.#lease;
    this.#lease = undefined;
    if (!lease || lease.unspent === 0) return;
    const { check, receipt, unspent } = lease;
    this.#redis.run(Operation.Settle, [followUp(check, receipt, receipt.cost - unspent)]);
  }
}

/** What is left by now of a span of time that came with an answer. */
function leftOf(spanMs: number, { at }: Reply, now: number): number {
  return Math.max(0, spanMs - Math.floor(now - at));
}

/** For how long a refusal is repeated without asking Redis. */
function refusalMs(quota: Quota, { waitMs }: Result): number {
  // Pausing for a tenth of the time that the quota takes to refill wastes none of it.
  const refills = quota.kind !== Kind.FixedWindow && isLeasable(quota, quota.capacity);
  const pauseMs = refills
    ? Math.min(MIN_REFUSAL_MS, (quota.capacity * quota.windowMs) / quota.limit / 10)
    : 0;
  return Math.min(MAX_REFUSAL_MS, Math.max(pauseMs, waitMs));
}

/**
 * Exact logs and queues depend on when each unit is spent, and a small limit has no units to spare. Overage and alerts
 * must not count units that are only leased.
 */
function isLeasable({ kind, maxDelayMs, overage, alertAt }: Quota, capacity: number): boolean {
  const needsExactness = !LEASABLE.includes(kind) || maxDelayMs > 0 || overage > 0 || alertAt !== undefined;
  return !needsExactness && capacity >= MIN_LEASED_LIMIT && capacity < Infinity;
}

/** A sliding window counts a lease until a window after it ends, so there it is kept to a small part of the window. */
function leaseMsOf({ kind, windowMs }: Quota): number {
  return kind === Kind.SlidingWindow ? Math.min(LEASE_MS, Math.ceil(windowMs / 32)) : LEASE_MS;
}

/** A lease ends with the window that paid for it. Redis's clock is read to the millisecond, hence the 1. */
function paidForMs(quota: Quota, { resetMs }: Result): number {
  if (quota.kind === Kind.TokenBucket || quota.kind === Kind.Gcra) return Infinity;
  // A sliding counter is whole again no later than one window after its current one ends.
  return resetMs - 1 - (quota.kind === Kind.SlidingCounter ? quota.windowMs : 0);
}
