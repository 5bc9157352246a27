import { invalid } from "../../config/error.ts";
import { checkFields } from "../../config/fields.ts";
import { type Duration, readDuration, readInstances } from "../../config/values.ts";
import type { Operation } from "../../kernel/types.ts";
import {
  type Check,
  type FoundBlock,
  type Keyspace,
  type LateAlertListener,
  type Quota,
  type Results,
  STORE,
  type Store,
  type StoreObserver,
  type StoreStats,
} from "../contract.ts";
import { Fallback, type SharedStore } from "../resilience/fallback.ts";
import { Health } from "../resilience/health.ts";
import { runAside } from "./aside.ts";
import { Batcher, type BatcherOptions } from "./batching/batcher.ts";
import { ClusterRouter } from "./cluster/router.ts";
import { Topology } from "./cluster/topology.ts";
import { directConnection } from "./direct-connection.ts";
import { driverFor, isClient, type RedisClient } from "./drivers/index.ts";
import { keyPrefixesFor } from "./key-names.ts";
import { Survey } from "./survey.ts";

export interface RedisStoreOptions {
  /** Your own client of ioredis, iovalkey or node-redis, for one server, a Cluster or Sentinel, with whatever options it has. */
  client: RedisClient;
  /**
   * Starts every key. Services that share a Redis each take their own.
   * @defaultValue `"spillway"`
   */
  prefix?: string;
  /**
   * How long one round trip may take before the rules' `onStoreError` answers. No call waits over four times
   * this. A shorter `commandTimeout` on the client takes its place.
   * @defaultValue 250 ms
   */
  timeout?: Duration;
  /**
   * How many processes share what a caller has left while Redis is down. Without it, the processes count
   * themselves in Redis, and each works out its share of each caller's traffic from Redis's replies.
   * @defaultValue worked out
   */
  instances?: number;
}

/** Counts in Redis, on its clock, so that a limit holds exactly across a fleet. */
export function redisStore(options: RedisStoreOptions): Store {
  if (isClient(options)) {
    throw invalid("INVALID_STORE", "options", "a client", "to be an object", "Write redisStore({ client }).");
  }
  checkFields("", options, ["client", "prefix", "timeout", "instances"]);
  const { client, prefix = "spillway", timeout = 250, instances } = options;
  if (!isClient(client)) {
    // The value is left out, as it may hold a password.
    const fix =
      "Pass new Redis(url) or new Cluster(nodes), or what createClient, createCluster or createSentinel gives.";
    throw invalid(
      "INVALID_STORE",
      "client",
      typeof client,
      "a client of ioredis, iovalkey, or node-redis 5 or 6",
      fix,
    );
  }
  if (typeof prefix !== "string" || !/^[^{}]+$/.test(prefix)) {
    const why = "They would pin all keys to one slot.";
    throw invalid("INVALID_OPTION", "prefix", prefix, "text without braces", why);
  }
  if (instances !== undefined) readInstances(instances);
  return new RedisStore(client, prefix, readDuration("timeout", timeout), instances);
}

class RedisStore implements Store {
  readonly type = "redis";
  readonly [STORE] = true;
  readonly keyspace: Keyspace;
  readonly join: Store["join"];
  readonly #health = new Health("Redis");
  readonly #fallback: Fallback;
  readonly #keyPrefixesOf: (checks: readonly Check[]) => string[];
  readonly #survey: Survey;
  readonly #redis: Batcher | ClusterRouter;

  constructor(client: RedisClient, prefix: string, timeoutMs: number, instances: number | undefined) {
    this.keyspace = { holder: client, prefix };
    const driver = driverFor(client);
    const fullPrefix = driver.keyPrefix + prefix;
    this.#keyPrefixesOf = keyPrefixesFor(fullPrefix);
    const keyPrefixOf = (check: Check): string => this.#keyPrefixesOf([check])[0];
    const shared: SharedStore = {
      run: (operation, checks) => this.#send(operation, checks),
      runAside: runAside(driver, keyPrefixOf),
      keyPrefixOf,
      mayComeBack: () => driver.state() !== "closed",
    };
    this.#fallback = new Fallback(shared, this.#health, instances);
    if (instances === undefined) this.join = (quota) => this.#fallback.census.join(quota);
    const { commandTimeoutMs, cluster } = driver;
    const options: BatcherOptions = {
      timeoutMs: Math.min(timeoutMs, commandTimeoutMs),
      commandTimeoutMs,
      health: this.#health,
      fallback: this.#fallback,
      store: this,
    };
    this.#redis = cluster
      ? new ClusterRouter(new Topology(driver, cluster), options)
      : new Batcher(directConnection(driver), options);
    this.#survey = new Survey(driver, fullPrefix, (command) => this.#redis.run(command));
  }

  run(operation: Operation, checks: readonly Check[]): Results {
    if (checks.length === 0) return [];
    return this.#fallback.intercept(operation, checks) ?? this.#send(operation, checks);
  }

  findBlocked(rules: readonly Quota[]): AsyncIterable<FoundBlock> {
    return this.#survey.findBlocked(rules);
  }

  async resetAll(rules: readonly Quota[]): Promise<void> {
    await this.#fallback.resetAll(rules);
    await this.#survey.resetAll(rules);
  }

  observe(observer: StoreObserver): () => void {
    this.#health.observers.add(observer);
    return () => this.#health.observers.delete(observer);
  }

  onLateAlert(quota: Quota, listener: LateAlertListener): void {
    this.#fallback.lateAlerts.listeners.set(quota, listener);
  }

  stats(): StoreStats {
    const { calls, outages, shardsDown } = this.#health;
    return { type: this.type, healthy: shardsDown === 0, keys: this.#fallback.keyCount, calls, outages };
  }

  async flush(): Promise<void> {
    await this.#redis.flush();
    await this.#fallback.flush();
    // An answer can lead to more: a refund, or a settlement that was waiting for its charge.
    await this.#redis.flush();
  }

  #send(operation: Operation, checks: readonly Check[]): Results {
    return this.#redis.run({ operation, checks, keyPrefixes: this.#keyPrefixesOf(checks) });
  }
}
