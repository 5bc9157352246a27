import { Kind } from "../../kernel/algorithms/index.ts";
import { Operation } from "../../kernel/types.ts";
import { type RedisStoreOptions, redisStore } from "../redis/redis-store.ts";
import { type Check, refuses, type Store, type StoreObserver, type StoreStats } from "../store.ts";
import { Account, PERIOD_MS } from "./account.ts";

/** Keys beyond these bounds stay exact. An account is dropped after a period with no request. */
const MAX_ACCOUNTS = 50_000;
const MAX_KEY_LENGTH = 1024;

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
    if (operation <= Operation.Attempt) return this.#decide(operation, checks);
    if (operation === Operation.Reset || operation === Operation.Block)
      return this.#override(operation, checks);
    if (operation === Operation.Adjust) for (const check of checks) this.#find(check)?.forgetRefusal();
    return this.#redis.run(operation, checks);
  }

  stats(): StoreStats {
    const stats = this.#redis.stats();
    return { ...stats, type: this.type, keys: stats.keys + this.#accountCount };
  }

  async flush(): Promise<void> {
    await Promise.all(
      [...this.#accounts.values()].flatMap((byKey) => [...byKey.values()].map((one) => one.close())),
    );
    await this.#redis.flush();
  }

  #decide(operation: Operation, checks: Check[]): Promise<void> | undefined {
    const now = performance.now();
    const accounts = checks.map((check) => this.#open(check));
    let refused = false;
    let allLocal = true;
    for (let index = 0; index < checks.length; index++) {
      const check = checks[index];
      const account = accounts[index];
      account?.note(check.cost);
      if (!account?.canAnswer(check, now)) allLocal = false;
      else if (!check.quota.shadow && account.refuses(check, now)) refused = true;
    }
    if (!allLocal) return this.#decideWithRedis(operation, checks, accounts, refused, now);
    for (let index = 0; index < checks.length; index++) accounts[index]?.answer(checks[index], now, !refused);
  }

  async #decideWithRedis(
    operation: Operation,
    checks: Check[],
    accounts: (Account | undefined)[],
    refused: boolean,
    now: number,
  ): Promise<void> {
    const local: Check[] = [];
    const remote: Check[] = [];
    for (const [index, check] of checks.entries()) {
      const account = accounts[index];
      if (account?.canAnswer(check, now)) {
        account.answer(check, now, !refused);
        local.push(check);
      } else remote.push(check);
    }
    // A flood that one rule refuses must not reach Redis by way of the others. Their figures stay unknown.
    if (refused) return;

    const answered = this.#redis.run(operation, remote);
    for (const [index, check] of checks.entries())
      if (!local.includes(check)) accounts[index]?.askForLease(check, now);
    await answered;
    const giveBack = remote.some(refuses);
    for (const [index, check] of checks.entries()) {
      if (!local.includes(check)) accounts[index]?.learn(check, now);
      else if (giveBack) accounts[index]?.giveBack(check);
    }
  }

  /** An operator's word holds here at once, and on other servers when their leases end. */
  async #override(operation: Operation, checks: Check[]): Promise<void> {
    const closing = checks.flatMap(({ quota, key }) =>
      [...this.#accounts]
        .filter(([id]) => id.startsWith(`${quota.name}:`))
        .map(([, byKey]) => byKey.get(key)?.close()),
    );
    await Promise.all(closing);
    await this.#redis.run(operation, checks);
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
      for (const [key, account] of byKey) {
        if (account.tick(now)) continue;
        byKey.delete(key);
        this.#accountCount--;
      }
      if (byKey.size === 0) this.#accounts.delete(id);
    }
    if (this.#accountCount > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
