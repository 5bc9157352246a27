import { Kind } from "../../kernel/algorithms/index.ts";
import { Operation, Verdict } from "../../kernel/types.ts";
import { type RedisStoreOptions, redisStore } from "../redis/redis-store.ts";
import { type Check, refuses, type Store, type StoreObserver, type StoreStats } from "../store.ts";
import { Account, PERIOD_MS } from "./account.ts";

/** Keys beyond these bounds stay exact. An account is dropped after a period with no request. */
const MAX_ACCOUNTS = 50_000;
const MAX_KEY_LENGTH = 1024;

/** For each check of a request, its account if it may have one. */
type Accounts = (Account | undefined)[];

interface Part {
  check: Check;
  account: Account | undefined;
}

/**
 * As `redisStore`, and on the same counters, but a busy key spends from small leases that were paid
 * for in Redis, and an exhausted one is refused here. Most of their requests make no round trip.
 */
export function hybridStore(options: RedisStoreOptions): Store {
  return new HybridStore(redisStore(options));
}

class HybridStore implements Store {
  readonly type = "hybrid";
  readonly unnamed = new Set<string>();
  readonly observers: Set<StoreObserver>;
  readonly #redis: Store;
  /** By series, then by key. */
  readonly #accounts = new Map<string, Map<string, Account>>();
  #accountCount = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(redis: Store) {
    this.#redis = redis;
    this.observers = redis.observers;
  }

  run(operation: Operation, checks: Check[]): Promise<void> | undefined {
    if (operation <= Operation.Attempt) {
      const accounts = checks.map((check) => this.#open(check)?.note(check.cost));
      return this.#decide(operation, checks, accounts);
    }
    if (operation === Operation.Reset || operation === Operation.Block) {
      return this.#override(operation, checks);
    }
    return operation === Operation.Adjust ? this.#adjust(checks) : this.#redis.run(operation, checks);
  }

  stats(): StoreStats {
    const stats = this.#redis.stats();
    return { ...stats, type: this.type, keys: stats.keys + this.#accountCount };
  }

  async flush(): Promise<void> {
    const accounts = [...this.#accounts.values()].flatMap((byKey) => [...byKey.values()]);
    await Promise.all(accounts.map((account) => account.close()));
    await this.#redis.flush();
  }

  #decide(operation: Operation, checks: Check[], accounts: Accounts): Promise<void> | undefined {
    const now = performance.now();
    let covered = true;
    let refused = false;
    let mayBan = false;
    for (let index = 0; index < checks.length; index++) {
      const check = checks[index];
      const account = accounts[index];
      if (account?.covers(check, now)) continue;
      covered = false;
      refused ||= !check.quota.shadow && account?.refuses(check, now) === true;
      mayBan ||= check.quota.ban !== undefined;
    }

    if (covered) {
      for (let index = 0; index < checks.length; index++) accounts[index]?.spend(checks[index], now);
    } else if (refused && !mayBan) {
      // A flood that one rule refuses must not reach Redis by way of the others.
      for (let index = 0; index < checks.length; index++) accounts[index]?.recall(checks[index], now);
    } else return this.#decideWithRedis(operation, checks, accounts, now);
  }

  async #decideWithRedis(
    operation: Operation,
    checks: Check[],
    accounts: Accounts,
    now: number,
  ): Promise<void> {
    const leased: Part[] = [];
    const remote: Part[] = [];
    for (const [index, check] of checks.entries()) {
      const account = accounts[index];
      if (account?.covers(check, now)) {
        account.spend(check, now);
        leased.push({ check, account });
      } else if (check.quota.shadow && account?.refuses(check, now)) account.recall(check, now);
      else remote.push({ check, account });
    }

    const asked = remote.map(({ check }) => check);
    const answered = this.#redis.run(operation, asked);
    for (const { check, account } of remote) account?.askForLease(check, now);
    await answered;

    if (asked.some(refuses)) {
      for (const { check, account } of leased) account?.giveBack(check);
      if (leasesCanPayNow(remote)) {
        // Across Cluster slots, the parts that passed have been marked as refunded.
        for (const check of checks) check.chargedBy = undefined;
        return this.#decide(operation, checks, accounts);
      }
    }
    for (const { check, account } of remote) account?.learn(check, now);
  }

  /** An operator's word holds here at once, and on other servers when their leases end. */
  async #override(operation: Operation, checks: Check[]): Promise<void> {
    // Leases go back first, or they would be taken off the new count.
    await this.#closeAccounts(checks);
    await this.#redis.run(operation, checks);
    // Requests that were on their way have brought answers from before.
    await this.#closeAccounts(checks);
  }

  /** Those of every window that these rules count in. */
  async #closeAccounts(checks: Check[]): Promise<void> {
    const closing = checks.flatMap(({ quota, key }) =>
      [...this.#accounts]
        .filter(([id]) => id.startsWith(`${quota.name}:`))
        .map(([, byKey]) => byKey.get(key)?.close()),
    );
    await Promise.all(closing);
  }

  /** A refund may make room, so no refusal from before it stands, nor one that is on its way. */
  async #adjust(checks: Check[]): Promise<void> {
    for (const check of checks) this.#find(check)?.forgetRefusal();
    await this.#redis.run(Operation.Adjust, checks);
    for (const check of checks) this.#find(check)?.forgetRefusal();
  }

  #find({ quota, key }: Check): Account | undefined {
    return this.#accounts.get(quota.series.id)?.get(key);
  }

  #open(check: Check): Account | undefined {
    const { quota, key } = check;
    // Every refusal has to count towards a ban, and any moment may free a slot.
    if (quota.ban || quota.kind === Kind.Concurrency) return;
    let account = this.#find(check);
    if (account || this.#accountCount >= MAX_ACCOUNTS || key.length > MAX_KEY_LENGTH) return account;
    account = new Account(this.#redis);
    this.#accounts.set(quota.series.id, (this.#accounts.get(quota.series.id) ?? new Map()).set(key, account));
    this.#accountCount++;
    this.#timer ??= setInterval(() => this.#tick(), PERIOD_MS).unref();
    return account;
  }

  #tick(): void {
    const now = performance.now();
    for (const [id, byKey] of this.#accounts) {
      // Most accounts last one period, and copying the rest is far quicker than deleting those.
      const kept = new Map<string, Account>();
      byKey.forEach((account, key) => {
        if (account.tick(now)) kept.set(key, account);
      });
      this.#accountCount -= byKey.size - kept.size;
      if (kept.size > 0) this.#accounts.set(id, kept);
      else this.#accounts.delete(id);
    }
    if (this.#accountCount > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}

/** Whether Redis refused only because the last units had gone into this process's leases a moment before. */
function leasesCanPayNow(parts: Part[]): boolean {
  const now = performance.now();
  return parts.every(({ check, account }) => {
    if (check.degraded) return false;
    return !refuses(check) || (check.verdict === Verdict.Limited && account?.covers(check, now));
  });
}
