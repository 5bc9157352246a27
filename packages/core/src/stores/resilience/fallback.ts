import { spends } from "../../kernel/operations.ts";
import { Kind, Operation, Verdict } from "../../kernel/types.ts";
import { RETRY_SOON_MS } from "../../kernel/verdict.ts";
import type { Check, LateAlertListener, Quota, Receipt, Result, Results } from "../contract.ts";
import { performance } from "../real-time.ts";
import { blankResult, followUp, refuses, revised, StoreReceipt, StoreResult } from "../results.ts";
import { Estimates } from "./estimates.ts";
import type { Health } from "./health.ts";
import { type Answered, type KeyPrefixOf, Sightings } from "./sightings.ts";
import { type Fate, fateOfPart, type RunShared, Write, WriteBack } from "./write-back.ts";

/** After an outage, other processes get as long as it lasted to reconnect and write back, within these bounds. */
const CATCH_UP_MS = { least: 600, most: 6000 };

/** An operator's command that did not reach the shared store, so other servers have not seen it. */
export class StoreError extends Error {
  override readonly name = "StoreError";
  readonly code = "STORE_UNAVAILABLE";
}

class LocalReceipt extends StoreReceipt {
  override readonly degraded = true;
  readonly estimate: Receipt;
  /** Takes the charge to the shared store. */
  readonly write: Write;

  constructor(estimate: Receipt, write: Write) {
    super(estimate.cost, estimate.provisional, estimate);
    this.estimate = estimate;
    this.write = write;
  }
}

/**
 * Stands in for a shared store that does not answer, as each rule's `onStoreError` says, and makes up for it afterwards.
 * The store calls `intercept` before each operation, and then `note` with its results or `answer` without.
 */
export class Fallback {
  readonly #sightings: Sightings;
  readonly lateAlertListeners = new WeakMap<Quota, LateAlertListener>();
  readonly #runShared: RunShared;
  readonly #health: Health;
  readonly #estimates: Estimates;
  readonly #writeBack: WriteBack;
  /** Until then, the shared store may lack what this process or others admitted without it. */
  #catchingUpUntil = 0;

  constructor(runShared: RunShared, keyPrefixOf: KeyPrefixOf, health: Health, instances: number | undefined) {
    this.#sightings = new Sightings(keyPrefixOf);
    this.#runShared = runShared;
    this.#health = health;
    this.#estimates = new Estimates(this.#sightings, instances);
    this.#writeBack = new WriteBack(runShared, health, (write, result) => this.#alertLate(write, result));
    health.onRecovery = (downMs) => this.#catchUp(downMs);
  }

  get keyCount(): number {
    return this.#estimates.keyCount;
  }

  /** Answers an operation that is not for the shared store, and lets the others go. */
  intercept(operation: Operation, checks: readonly Check[]): Results | undefined {
    if (checks[0].receipt?.degraded) return this.#followUp(operation, checks[0]);
    if (operation === Operation.Reset) {
      for (const check of checks) {
        this.#estimates.reset(check);
        this.#writeBack.forget(check);
      }
    }
    if (!this.#estimates.hasCallers || this.#health.shardsDown > 0) return undefined;

    const leftMs = Math.ceil(this.#catchingUpUntil - performance.now());
    if (leftMs <= 0) return void this.#estimates.forgetCallers();
    this.#writeBack.sendFor(checks);
    return spends(operation) ? this.#holdToShare(checks, leftMs) : undefined;
  }

  /** Takes in the shared store's reply, whether or not it came in time. */
  note(commands: readonly Answered[], results: readonly (readonly Result[])[]): void {
    this.#sightings.note(commands, results, Date.now());
  }

  /** `fate` is for an operation that may have run all the same. */
  answer(
    operation: Operation,
    checks: readonly Check[],
    cause: Error,
    fate?: Fate<readonly Result[]>,
  ): Results {
    fate?.then((late) => {
      if (typeof late === "object")
        for (const [index, check] of checks.entries()) this.#alertLate(check, late[index]);
    });
    if (checks[0] instanceof Write) {
      this.#writeBack.failed(checks[0], fateOfPart(fate, 0));
      return checks.map(unknown);
    }

    switch (operation) {
      case Operation.Consume:
      case Operation.Attempt:
      case Operation.Peek:
        return this.#decide(operation, checks).map((result, index) =>
          this.#owe(checks[index], result, fateOfPart(fate, index)),
        );
      case Operation.Charge:
        return checks.map((check, index) =>
          this.#owe(check, this.#estimates.charge(check), fateOfPart(fate, index)),
        );
      case Operation.Settle:
        for (const [index, check] of checks.entries()) {
          this.#estimates.settleRemembered(check);
          this.#writeBack.settle(check, fateOfPart(fate, index));
        }
        return checks.map(unknown);
      // The limiter tries a renewal again by itself.
      case Operation.Renew:
      case Operation.FindWindow:
        return checks.map(unknown);
      case Operation.Block:
        for (const check of checks) {
          this.#estimates.apply(operation, check);
          this.#writeBack.block(check);
        }
        return this.#reject(cause, "this holds in this process only, until it is back.");
      case Operation.Grant:
        // A second grant would add to a first that did arrive.
        if (fate) return this.#reject(cause, "this may not have been granted. Peek, and then try again.");
        return this.#reject(cause, "nothing was granted. Try again.");
      default:
        for (const check of checks) this.#estimates.apply(operation, check);
        return this.#reject(cause, "this took effect in this process only. Try again.");
    }
  }

  resetAll(rules: readonly Quota[]): Promise<void> {
    this.#sightings.forget(rules);
    this.#writeBack.forgetAll(rules);
    return this.#estimates.resetAll(rules);
  }

  /** Sends what is owed, as far as the shared store answers. */
  async flush(): Promise<void> {
    if (!this.#writeBack.isEmpty) await this.#writeBack.sendAll();
  }

  #reject(cause: Error, outcome: string): Promise<never> {
    const message = `${this.#health.storeName} is unavailable (${cause.message}), so ${outcome}`;
    return Promise.reject(new StoreError(message, { cause }));
  }

  #decide(operation: Operation, checks: readonly Check[]): Result[] {
    const isClosed = checks.some(({ quota }) => policyOf(quota) === "closed" && !quota.shadow);
    const counted = checks.filter(({ quota }) => policyOf(quota) === "local");
    const estimates = this.#estimates.decide(isClosed ? Operation.Peek : operation, counted);
    const isAdmitted =
      spends(operation) && !isClosed && !estimates.some((result, index) => refuses(counted[index], result));

    return checks.map((check) => {
      const onStoreError = policyOf(check.quota);
      if (onStoreError === "open") return isAdmitted ? this.#admitOpen(check) : unknown(check);
      if (onStoreError === "closed") {
        return revised(unknown(check), { verdict: Verdict.Unavailable, waitMs: RETRY_SOON_MS });
      }
      const result = estimates.shift() as Result;
      // One who waits for a turn asks again soon, since the shared store may have room when it is back.
      const asksAgain = operation === Operation.Attempt && result.verdict === Verdict.Limited;
      return asksAgain ? revised(result, { waitMs: Math.min(result.waitMs, RETRY_SOON_MS) }) : result;
    });
  }

  /** An open rule's charge is owed too, but only up to the limit: a flood must not leave a bucket in debt for days. */
  #admitOpen(check: Check): Result {
    const [estimate] = this.#estimates.decide(Operation.Attempt, [check]);
    return estimate.receipt ? revised(estimate, { delayMs: 0 }) : unknown(check);
  }

  /** Makes the shared store agree with a local result in the end, whether or not the operation reached it. */
  #owe(check: Check, result: Result, fate: Fate<Result> | undefined): Result {
    const local = result.receipt;
    if (!local) {
      fate?.then((late) => {
        if (typeof late === "object" && late.receipt)
          this.#writeBack.settle(followUp(check, late.receipt, 0));
      });
      return new StoreResult(result, result.resetMs, undefined, true);
    }
    // If it ran and was refused there, it was admitted all the same.
    const charged = fate?.then((late) => (typeof late === "object" && !late.receipt ? "not-run" : late));
    const write = this.#writeBack.charge(check, result.resetMs, charged);
    return new StoreResult(result, result.resetMs, new LocalReceipt(local, write), true);
  }

  /** Settles or renews a charge that was made here. */
  #followUp(operation: Operation, check: Check): Results {
    const { write, estimate, cost, provisional } = check.receipt as LocalReceipt;
    if (operation === Operation.Settle) {
      this.#estimates.settle(followUp(check, { ...estimate, provisional }, check.cost));
      return this.#writeBack.settlePart(write, check)?.then(() => [unknown(check)]) ?? [unknown(check)];
    }
    // A slot does not age until it has been written back. From then on, it is the shared store's like any other.
    if (!write.sharedReceipt) return [unknown(check)];
    return this.#runShared(operation, [followUp(check, { ...write.sharedReceipt, cost }, check.cost)]);
  }

  /** The shared store reports each threshold once, so one that comes after the request's answer must not be dropped. */
  #alertLate(check: Check, result: Result): void {
    if (result.thresholds) this.lateAlertListeners.get(check.quota)?.(check, result);
  }

  #catchUp(downMs: number): void {
    const until = performance.now() + Math.min(CATCH_UP_MS.least + downMs, CATCH_UP_MS.most);
    this.#catchingUpUntil = Math.max(this.#catchingUpUntil, until);
    this.#writeBack.sendAll();
  }

  /** The first process to come back would otherwise hand out again what the others have yet to write back. */
  #holdToShare(checks: readonly Check[], leftMs: number): Result[] | undefined {
    const held = checks.filter((check) => canBeHeld(check) && this.#estimates.isOwedElsewhere(check));
    if (held.length === 0) return undefined;
    // At a cost of 1, so that a cost over this process's share can go to the shared store.
    const estimates = this.#estimates.decide(
      Operation.Peek,
      held.map((check) => ({ ...check, cost: 1 })),
    );
    if (!estimates.some(({ verdict }) => verdict === Verdict.Limited)) {
      for (const check of held) this.#estimates.charge(check);
      return undefined;
    }
    return checks.map((check) => {
      const estimate = estimates[held.indexOf(check)] ?? unknown(check);
      return revised(estimate, { degraded: true, waitMs: Math.min(estimate.waitMs, leftMs) });
    });
  }
}

const unknown = (check: Check): Result => blankResult(check, true);

/** A caller without a limit has no count to protect by failing closed. */
function policyOf({ onStoreError, limit }: Quota): Quota["onStoreError"] {
  return onStoreError === "closed" && limit === Infinity ? "local" : onStoreError;
}

/** An estimate would not hear of it if the shared store gave the charge back. */
function canBeHeld({ quota, cost, provisional }: Check): boolean {
  const isGivenBack = provisional || quota.kind === Kind.Concurrency;
  return cost > 0 && quota.onStoreError === "local" && !quota.shadow && !isGivenBack;
}
