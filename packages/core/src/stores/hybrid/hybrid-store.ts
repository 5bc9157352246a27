import { spends } from "../../kernel/operations.ts";
import { Kind, Operation, Verdict } from "../../kernel/types.ts";
import {
  type Check,
  type Fit,
  type FoundBlock,
  type Keyspace,
  type Quota,
  type Receipt,
  type Result,
  type Results,
  STORE,
  type Store,
  type StoreStats,
} from "../contract.ts";
import { clearInterval, performance, setInterval } from "../real-time.ts";
import { type RedisStoreOptions, redisStore } from "../redis/redis-store.ts";
import { blankResult, refuses, uncharged } from "../results.ts";
import { KeyState, PERIOD_MS } from "./key-state.ts";

/** Keys beyond these bounds stay exact. A key is forgotten after a period with no request. */
const MAX_KEYS = 50_000;
const MAX_KEY_LENGTH = 1024;

const COMMANDS = [Operation.Reset, Operation.Block, Operation.Override, Operation.Grant];

/** For each check of a request, its key's state if it may have one. */
type States = (KeyState | undefined)[];

/**
 * As `redisStore`, and on the same counters, but a busy key spends from small leases that were paid
 * for in Redis, and an exhausted one is refused here. Most of their requests make no round trip.
 */
export function hybridStore(options: RedisStoreOptions): Store {
  return new HybridStore(redisStore(options));
}

class HybridStore implements Store {
  readonly [STORE] = true;
  readonly type = "hybrid";
  readonly keyspace: Keyspace;
  readonly observe: Store["observe"];
  readonly join: Store["join"];
  readonly onLateAlert: Store["onLateAlert"];
  readonly #redis: Store;
  /** By record name, counter name and key. */
  readonly #states = new Map<string, Map<string, Map<string, KeyState>>>();
  #keyCount = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(redis: Store) {
    this.#redis = redis;
    this.keyspace = redis.keyspace;
    this.observe = redis.observe?.bind(redis);
    this.join = redis.join?.bind(redis);
    this.onLateAlert = redis.onLateAlert?.bind(redis);
  }

  run(operation: Operation, checks: readonly Check[]): Results {
    if (spends(operation)) return this.#decide(operation, checks, checks.map(this.#note), true);
    if (operation === Operation.Settle) return this.#settle(checks);
    return COMMANDS.includes(operation)
      ? this.#commandCallers(operation, checks)
      : this.#redis.run(operation, checks);
  }

  consume(check: Check): Fit | Results {
    const state = this.#note(check);
    return state?.fit(check, performance.now()) ?? this.#decide(Operation.Consume, [check], [state], true);
  }

  async *findBlocked(rules: readonly Quota[]): AsyncIterable<FoundBlock> {
    for await (const found of this.#redis.findBlocked(rules)) {
      // Which of the keys here is that caller's is not known.
      yield { ...found, reset: () => this.#command(() => this.#statesOfRules(rules), found.reset) };
    }
  }

  resetAll(rules: readonly Quota[]): Promise<void> {
    return this.#command(
      () => this.#statesOfRules(rules),
      () => this.#redis.resetAll(rules),
    );
  }

  stats(): StoreStats {
    const stats = this.#redis.stats();
    return { ...stats, type: this.type, keys: stats.keys + this.#keyCount };
  }

  async flush(): Promise<void> {
    const counters = [...this.#states.values()].flatMap((byCounter) => [...byCounter.values()]);
    await Promise.all(counters.flatMap((byKey) => Array.from(byKey.values(), (state) => state.close())));
    await this.#redis.flush();
  }

  #decide(operation: Operation, checks: readonly Check[], states: States, mayWait: boolean): Results {
    const now = performance.now();
    let uncovered = 0;
    let lastUncovered = 0;
    let refused = false;
    let mayBan = false;
    for (let index = 0; index < checks.length; index++) {
      const check = checks[index];
      const state = states[index];
      if (state?.covers(check, now)) continue;
      uncovered++;
      lastUncovered = index;
      refused ||= !check.quota.shadow && state?.refuses(check, now) === true;
      mayBan ||= check.quota.ban !== undefined;
    }

    if (uncovered === 0) return spendAll(checks, states, now);
    // A flood that one rule refuses must not reach Redis by way of the others.
    if (refused && !mayBan) return recallAll(checks, states, now);
    // Otherwise all the requests that come between two leases would go to Redis.
    const lease = mayWait && uncovered === 1 && states[lastUncovered]?.waitForLease(checks[lastUncovered]);
    if (lease) return this.#decideAfter(lease, operation, checks, states);
    return this.#decideWithRedis(operation, checks, states, now);
  }

  #decideAfter(
    lease: Promise<void>,
    operation: Operation,
    checks: readonly Check[],
    states: States,
  ): Results {
    return lease.then(() => this.#decide(operation, checks, states, false));
  }

  async #decideWithRedis(
    operation: Operation,
    checks: readonly Check[],
    states: States,
    now: number,
  ): Promise<readonly Result[]> {
    const results: Result[] = [];
    const leased: number[] = [];
    const remote: number[] = [];
    for (const [index, check] of checks.entries()) {
      const state = states[index];
      if (state?.covers(check, now)) {
        results[index] = state.spend(check, now);
        leased.push(index);
      } else if (check.quota.shadow && state?.refuses(check, now)) results[index] = state.recall(check, now);
      else remote.push(index);
    }

    const pending = this.#redis.run(
      operation,
      remote.map((index) => checks[index]),
    );
    for (const index of remote) states[index]?.askForLease(checks[index], now);
    for (const [place, result] of (await pending).entries()) results[remote[place]] = result;

    if (remote.some((index) => refuses(checks[index], results[index]))) {
      for (const index of leased) {
        states[index]?.giveBack(checks[index], results[index].receipt as Receipt);
        results[index] = uncharged(results[index]);
      }
      if (remote.every((index) => fitsNow(checks[index], results[index], states[index]))) {
        return this.#decide(operation, checks, states, false);
      }
    }
    for (const index of remote) states[index]?.learn(checks[index], results[index], now);
    return results;
  }

  #commandCallers(operation: Operation, checks: readonly Check[]): Results {
    return this.#command(
      () => this.#statesOfCallers(checks),
      () => this.#redis.run(operation, checks),
    );
  }

  /** An operator's word holds here at once, and on other servers when their leases end. */
  async #command<Answer>(affected: () => States, send: () => Answer): Promise<Awaited<Answer>> {
    const close = (): Promise<unknown> => Promise.all(affected().map((state) => state?.close()));
    // Leases go back first, or they would be taken off the new count.
    await close();
    const answer = await send();
    // Requests that were on their way have brought answers from before.
    await close();
    return answer;
  }

  /** Those of every window that these rules count in. */
  #statesOfCallers(checks: readonly Check[]): States {
    return checks.flatMap(({ quota, key }) => this.#windowsOf(quota).map((byKey) => byKey.get(key)));
  }

  #statesOfRules(rules: readonly Quota[]): States {
    return rules.flatMap((quota) => this.#windowsOf(quota)).flatMap((byKey) => [...byKey.values()]);
  }

  #windowsOf({ recordName }: Quota): Map<string, KeyState>[] {
    return [...(this.#states.get(recordName)?.values() ?? [])];
  }

  /** A refund may make room, so no refusal from before it stands, nor one that is on its way. */
  async #settle(checks: readonly Check[]): Promise<readonly Result[]> {
    const forgetRefusals = (): void => {
      for (const { quota, key } of checks) this.#statesOf(quota)?.get(key)?.forgetRefusal();
    };
    forgetRefusals();
    const results = await this.#redis.run(Operation.Settle, checks);
    forgetRefusals();
    return results;
  }

  #statesOf({ recordName, counterName }: Quota): Map<string, KeyState> | undefined {
    return this.#states.get(recordName)?.get(counterName);
  }

  readonly #note = (check: Check): KeyState | undefined => this.#track(check)?.note(check.cost);

  #track({ quota, key }: Check): KeyState | undefined {
    // Every refusal has to count towards a ban, and any moment may free a slot.
    if (quota.ban || quota.kind === Kind.Concurrency) return;
    const byKey = this.#statesOf(quota);
    let state = byKey?.get(key);
    if (state || this.#keyCount >= MAX_KEYS || key.length > MAX_KEY_LENGTH) return state;
    state = new KeyState(this.#redis);
    if (byKey) byKey.set(key, state);
    else {
      const byCounter = this.#states.get(quota.recordName) ?? new Map();
      this.#states.set(quota.recordName, byCounter.set(quota.counterName, new Map([[key, state]])));
    }
    this.#keyCount++;
    this.#timer ??= setInterval(() => this.#tick(), PERIOD_MS).unref();
    return state;
  }

  #tick(): void {
    const now = performance.now();
    for (const byCounter of this.#states.values()) {
      for (const [name, byKey] of byCounter) {
        // Most keys last one period, and copying the rest is far quicker than deleting those.
        const kept = new Map<string, KeyState>();
        byKey.forEach((state, key) => {
          if (state.tick(now)) kept.set(key, state);
        });
        this.#keyCount -= byKey.size - kept.size;
        if (kept.size > 0) byCounter.set(name, kept);
        else byCounter.delete(name);
      }
    }
    if (this.#keyCount > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}

function spendAll(checks: readonly Check[], states: States, now: number): Result[] {
  return checks.map((check, index) => (states[index] as KeyState).spend(check, now));
}

function recallAll(checks: readonly Check[], states: States, now: number): Result[] {
  return checks.map((check, index) => states[index]?.recall(check, now) ?? blankResult(check));
}

/** Redis may have refused only because the last units had gone into this process's lease a moment before. */
function fitsNow(check: Check, result: Result, state: KeyState | undefined): boolean {
  if (result.degraded || result.thresholds) return false;
  if (!refuses(check, result)) return true;
  return result.verdict === Verdict.Limited && state?.covers(check, performance.now()) === true;
}
