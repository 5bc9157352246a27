import { spends } from "../../kernel/operations.ts";
import { Kind, Operation, Verdict } from "../../kernel/types.ts";
import { RETRY_SOON_MS } from "../../kernel/verdict.ts";
import type { Check, Quota, Receipt, Result, Results } from "../contract.ts";
import { performance, sleep } from "../real-time.ts";
import { atCost, blankResult, followUp, refuses, revised, StoreReceipt, StoreResult } from "../results.ts";
import { Census, type RunAside } from "./census.ts";
import { Estimates } from "./estimates.ts";
import type { Health } from "./health.ts";
import { LateAlerts } from "./late-alerts.ts";
import { type Answered, type KeyPrefixOf, Sightings } from "./sightings.ts";
import { type Fate, fateOfPart, type RunShared, Write, WriteBack } from "./write-back.ts";

/** After an outage, other processes get as long as it lasted to reconnect and write back, within these bounds. */
const CATCH_UP_MS = { least: 600, most: 6000 };
/** Enough for a client to reconnect, and well within the time that a platform gives a process to exit. */
const CLOSE_WAIT_MS = 2000;
const CLOSE_POLL_MS = 10;

/** All that the fallback knows of the store that it stands in for. */
export interface SharedStore {
  readonly run: RunShared;
  readonly runAside: RunAside;
  readonly keyPrefixOf: KeyPrefixOf;
  /** False once its client has been closed. */
  mayComeBack(): boolean;
}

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
  readonly census: Census;
  readonly lateAlerts: LateAlerts;
  readonly #shared: SharedStore;
  readonly #sightings: Sightings;
  readonly #health: Health;
  readonly #estimates: Estimates;
  readonly #writeBack: WriteBack;
  /** Until then, the shared store may lack what this process or others admitted without it. */
  #catchingUpUntil = 0;

  constructor(shared: SharedStore, health: Health, instances: number | undefined) {
    this.#shared = shared;
    this.#health = health;
    this.census = new Census(shared.runAside);
    this.lateAlerts = new LateAlerts(shared.run, health);
    this.#sightings = new Sightings(shared.keyPrefixOf, this.census);
    this.#estimates = new Estimates(this.#sightings, instances);
    this.#writeBack = new WriteBack(shared.run, health, (write, result) =>
      this.lateAlerts.tell(write, result),
    );
    health.onRecovery = (downMs) => this.#catchUp(downMs);
  }

  get keyCount(): number {
    return this.#estimates.keyCount;
  }

  /** Answers an operation that is not for the shared store, and lets the others go. */
  intercept(operation: Operation, checks: readonly Check[]): Results | undefined {
    if (checks[0].receipt?.degraded) return this.#followUp(operation, checks[0]);
    if (operation === Operation.Reset || operation === Operation.Override) {
      for (const check of checks) {
        if (operation === Operation.Reset) this.#estimates.reset(check);
        this.#writeBack.supersede(operation, check);
      }
    }
    if (!this.#estimates.hasCallers || this.#health.shardsDown > 0) return undefined;

    this.#writeBack.sendFor(checks);
    const leftMs = Math.ceil(this.#catchingUpUntil - performance.now());
    if (leftMs <= 0) return void this.#estimates.forgetCallers();
    return spends(operation) ? this.#holdToShare(checks, leftMs) : undefined;
  }

  /** Takes in the shared store's reply, whether or not it came in time. */
  note(commands: readonly Answered[], results: readonly (readonly Result[])[]): void {
    this.#sightings.note(commands, results, Date.now());
    for (let command = 0; command < commands.length; command++) {
      for (let index = 0; index < results[command].length; index++) {
        const { thresholds } = results[command][index];
        if (thresholds) this.lateAlerts.markHeard(commands[command].checks[index], thresholds);
      }
    }
  }

  /** `fate` is for an operation that may have run all the same. */
  answer(
    operation: Operation,
    checks: readonly Check[],
    cause: Error,
    fate?: Fate<readonly Result[]>,
  ): Results {
    fate?.then((late) => {
      for (const [index, check] of checks.entries()) {
        if (typeof late === "object") this.lateAlerts.tell(check, late[index]);
        else if (late === "unknown" && operation !== Operation.Peek) this.lateAlerts.noteLost(check);
      }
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
      case Operation.Grant:
        // A second grant would add to a first that did arrive.
        if (fate) return this.#reject(cause, "this may not have been granted. Peek, and then try again.");
        return this.#reject(cause, "nothing was granted. Try again.");
      default:
        for (const check of checks) this.#command(operation, check);
        return this.#reject(cause, "this holds in this process only, until it is back.");
    }
  }

  resetAll(rules: readonly Quota[]): Promise<void> {
    this.#sightings.forget(rules);
    this.#writeBack.forgetAll(rules);
    return this.#estimates.resetAll(rules);
  }

  /** Sends what is owed. It waits a little for a shared store that is down, and then warns of what is left. */
  async flush(): Promise<void> {
    const writeBack = this.#writeBack;
    if (writeBack.isEmpty) return;
    const giveUpAt = performance.now() + CLOSE_WAIT_MS;
    await writeBack.sendAll();
    while (writeBack.hasUnreported && this.#shared.mayComeBack() && performance.now() < giveUpAt)
      await sleep(CLOSE_POLL_MS);
    // It may have come back at the last moment.
    if (this.#health.shardsDown === 0) await writeBack.sendAll();
    if (writeBack.hasUnreported) writeBack.reportLoss();
  }

  /** Carries out a Block, an Override or a Reset here, and keeps it for the shared store. */
  #command(operation: Operation, check: Check): void {
    this.#estimates.apply(operation, check);
    if (operation === Operation.Block) this.#writeBack.block(check, check.durationMs as number);
    else if (operation === Operation.Override) this.#writeBack.override(check);
    else this.#writeBack.reset(check);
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
    if (result.banMs > 0) this.#writeBack.block(atCost(check, 0), result.banMs);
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
    return this.#shared.run(operation, [followUp(check, { ...write.sharedReceipt, cost }, check.cost)]);
  }

  #catchUp(downMs: number): void {
    const until = performance.now() + Math.min(CATCH_UP_MS.least + downMs, CATCH_UP_MS.most);
    this.#catchingUpUntil = Math.max(this.#catchingUpUntil, until);
    this.#writeBack.sendAll();
    this.lateAlerts.recover();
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
