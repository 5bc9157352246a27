// Operators' commands that concern all of a rule's callers. They go through the keys in small steps, outside the script.

import { Operation, Verdict } from "../../kernel/types.ts";
import type { FoundBlock, Quota, Result, Results } from "../contract.ts";
import { clearTimeout, performance, setTimeout, sleep } from "../real-time.ts";
import { StoreError } from "../resilience/fallback.ts";
import { unnamedKey } from "../results.ts";
import type { Command } from "./command.ts";
import type { Driver, Endpoint } from "./drivers/driver.ts";
import { type FoundKey, identifyKey, keyPrefixOf, patternOfKeys } from "./key-names.ts";
import { Bytes, OldShape, Shape } from "./stored-format.ts";

/** Redis looks at this many keys in well under a millisecond. */
const KEYS_PER_STEP = "500";
/** An operator would rather wait than have to start again. */
const PATIENCE_MS = 5000;
const READY_POLL_MS = 5;
/** Enough of a record's body for its status. */
const STATUS_BYTES = 2000;

export class Survey {
  readonly #driver: Driver;
  readonly #prefix: string;
  readonly #run: (command: Command) => Results;

  constructor(driver: Driver, prefix: string, run: (command: Command) => Results) {
    this.#driver = driver;
    this.#prefix = prefix;
    this.#run = run;
  }

  async *findBlocked(rules: readonly Quota[]): AsyncIterable<FoundBlock> {
    for await (const keys of this.#scan(rules)) {
      const blocks = await Promise.all(keys.map((key) => this.#blockOf(key)));
      yield* blocks.filter((block) => block !== undefined);
    }
  }

  /** A record that is made anew has another generation, which voids the old one's receipts. */
  async resetAll(rules: readonly Quota[]): Promise<void> {
    const remove = async ({ name, recordKey }: FoundKey): Promise<void> => {
      await this.#ask(this.#driver, "del", [name]);
      // A format 1 key may have been carried over since its record was deleted.
      if (name !== recordKey) await this.#ask(this.#driver, "del", [recordKey]);
    };
    for await (const keys of this.#scan(rules)) await Promise.all(keys.map(remove));
  }

  async *#scan(rules: readonly Quota[]): AsyncIterable<FoundKey[]> {
    if (rules.length === 0) return;
    const { cluster } = this.#driver;
    const pattern = patternOfKeys(this.#prefix);
    // This waits for a client that is connecting, and fails at once in an outage.
    await this.#runOn({ quota: rules[0], keyPrefix: keyPrefixOf(this.#prefix, "") }, Operation.Peek);
    const servers = cluster ? cluster.masters().map((address) => cluster.node(address)) : [this.#driver];
    for (const server of servers) {
      let cursor = "0";
      do {
        const step = [cursor, "match", pattern, "count", KEYS_PER_STEP];
        const [next, names] = (await this.#ask(server, "scan", step)) as [Buffer, Buffer[]];
        cursor = String(next);
        yield names.flatMap((name) => identifyKey(String(name), this.#prefix, rules) ?? []);
      } while (cursor !== "0");
    }
  }

  async #blockOf(key: FoundKey): Promise<FoundBlock | undefined> {
    // Nearly all keys are a counter alone.
    const head = await this.#read(key.name, 0, Bytes.BeforeOldBlock + 8);
    const hasOldBlock = head[0] === OldShape.Long && head.subarray(Bytes.BeforeOldBlock).some(Boolean);
    if (head[0] !== Shape.Full && !hasOldBlock) return undefined;
    // The script has the clock, and carries a format 1 block over.
    if ((await this.#runOn(key, Operation.Peek)).verdict !== Verdict.Blocked) return undefined;

    const preamble = await this.#read(key.recordKey, 0, Bytes.Preamble);
    if (preamble[0] !== Shape.Full) return undefined;
    const body = await this.#read(
      key.recordKey,
      Bytes.Preamble + preamble.readUInt32LE(1) * Bytes.Page,
      STATUS_BYTES,
    );
    // The record can change between the two reads.
    if (body.length < Bytes.Body) return undefined;
    const shownKey = body.toString("utf8", Bytes.Body, Bytes.Body + body.readUInt16LE(Bytes.Body - 2));
    return {
      rule: key.quota.name,
      key: shownKey || unnamedKey(key.keyPrefix),
      until: body.readDoubleLE(Bytes.BeforeStatus),
      reset: () => this.#runOn(key, Operation.Reset),
    };
  }

  async #runOn(
    { quota, keyPrefix }: Pick<FoundKey, "quota" | "keyPrefix">,
    operation: Operation,
  ): Promise<Result> {
    // It costs nothing and fails closed, so that the fallback keeps nothing of it.
    const check = { quota: { ...quota, onStoreError: "closed" as const }, key: keyPrefix, cost: 0 };
    const [result] = await this.#run({ operation, checks: [check], keyPrefixes: [keyPrefix] });
    if (result.degraded) throw new StoreError("Redis is unavailable. Try again.");
    return result;
  }

  async #read(key: string, offset: number, length: number): Promise<Buffer> {
    return (await this.#ask(this.#driver, "getrange", [
      key,
      `${offset}`,
      `${offset + length - 1}`,
    ])) as Buffer;
  }

  async #ask(server: Endpoint | undefined, name: string, args: string[]): Promise<unknown> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    // A client that is not ready would keep the command, and send it at any later time.
    while (server && server.state() !== "ready" && performance.now() < giveUpAt) await sleep(READY_POLL_MS);
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        if (server?.state() !== "ready") throw new Error("The client is not connected");
        timer = setTimeout(() => reject(new Error("It did not answer")), PATIENCE_MS);
        server.send(name, args).then(resolve, reject);
      });
    } catch (cause) {
      const { message } = cause as Error;
      // Such a key reads as no record.
      if (message.includes("WRONGTYPE")) return Buffer.alloc(0);
      const fix =
        name === "scan"
          ? "blocked() and resetAll() need SCAN: grant +scan, or call them on a direct connection if a proxy lacks it."
          : "Try again.";
      throw new StoreError(`Redis did not run ${name.toUpperCase()} (${message}). ${fix}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }
}
