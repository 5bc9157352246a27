// Charges, settlements and operators' commands that did not reach the shared store, kept until they can be sent.

import { Kind, Operation } from "../../kernel/types.ts";
import { warn } from "../../monitoring/emitter.ts";
import type { Check, Quota, Receipt, Result, Results } from "../contract.ts";
import { performance, setImmediate } from "../real-time.ts";
import { atCost } from "../results.ts";
import { Alarm } from "./alarm.ts";
import { ByCaller, entriesFor, MAX_ENTRIES } from "./callers.ts";
import type { Health } from "./health.ts";

/** Only this many are on their way at a time, so that a fleet does not flood a store that has just come back. */
export const WRITES_AT_ONCE = 256;
const SEND_EVERY_MS = 100;
const PRUNE_EVERY_MS = 1000;

const NOUNS: Partial<Record<Operation, string>> = {
  [Operation.Charge]: "units",
  [Operation.Settle]: "settlements",
  [Operation.Block]: "blocks",
  [Operation.Override]: "overrides",
  [Operation.Reset]: "resets",
};

/** Runs an operation on the shared store. If that fails, the store has `Fallback.answer` answer it. */
export type RunShared = (operation: Operation, checks: readonly Check[]) => Results;

/** What became of an operation that was given up on: its results after all, or that it did not run, or nobody knows. */
export type Fate<Outcome> = Promise<Outcome | "not-run" | "unknown">;

export function fateOfPart<Part>(
  fate: Fate<readonly Part[]> | undefined,
  index: number,
): Fate<Part> | undefined {
  return fate?.then((late) => (typeof late === "object" ? late[index] : late));
}

/** A charge, a settlement or a command. It is also the check that is sent. */
export class Write implements Check {
  readonly operation: Operation;
  readonly quota: Quota;
  readonly key: string;
  readonly calendar: Check["calendar"];
  readonly receipt: Receipt | undefined;
  readonly limit: number | undefined;
  shownKey: string | undefined;
  /** While a charge is unsent, later ones join it and settlements change it. */
  cost: number;
  /** When its window closes, or the block or override ends. */
  expiresAt: number;
  state: "unsent" | "sent" | "done" = "unsent";
  /** The shared store's, once the charge is known to be there. */
  sharedReceipt: Receipt | undefined;
  /** Settlements of the charge that came while it was on its way. */
  waiting: (() => void)[] | undefined;

  constructor(
    operation: Operation,
    { quota, key, cost, receipt, calendar, limit, shownKey }: Check,
    expiresAt: number,
  ) {
    this.operation = operation;
    this.quota = quota;
    this.key = key;
    this.calendar = calendar;
    this.cost = cost;
    this.receipt = receipt;
    this.limit = limit;
    this.shownKey = shownKey;
    this.expiresAt = expiresAt;
  }

  /** A block or an override. It ends at the same time however often it is sent. */
  get isTimed(): boolean {
    return this.operation === Operation.Block || this.operation === Operation.Override;
  }

  get durationMs(): number | undefined {
    return this.isTimed ? Math.max(0, this.expiresAt - Date.now()) : undefined;
  }
}

/** Has each write take effect at most once: it goes again only if it is known not to have run, or if that does no harm. */
export class WriteBack {
  readonly #runShared: RunShared;
  readonly #health: Health;
  readonly #onWritten: (write: Write, result: Result) => void;
  readonly #alarm = new Alarm(() => this.sendAll());
  /** Those that are not done, oldest first. */
  readonly #writes = new ByCaller<Write[]>();
  #entries = 0;
  #prunedAt = -Infinity;
  #hasWarned = false;
  #isReported = false;
  #lastRound = Promise.resolve();

  constructor(runShared: RunShared, health: Health, onWritten: (write: Write, result: Result) => void) {
    this.#runShared = runShared;
    this.#health = health;
    this.#onWritten = onWritten;
  }

  get isEmpty(): boolean {
    return this.#entries === 0;
  }

  /** Whether anything is kept that `reportLoss` has not told of. */
  get hasUnreported(): boolean {
    return !this.isEmpty && !this.#isReported;
  }

  /** Keeps a charge that was made without the shared store. `resetMs` is that of its result. */
  charge(check: Check, resetMs: number, fate?: Fate<Result>): Write {
    const expiresAt = Date.now() + lifeOf(check.quota, resetMs);
    const last = this.#lastOf(Operation.Charge, check);
    if (fate || !last || !canJoin(check.quota, expiresAt, last))
      return this.#keep(new Write(Operation.Charge, check, expiresAt), fate);
    last.cost += check.cost;
    this.#isReported = false;
    return last;
  }

  /** Keeps the settlement of a charge that the shared store holds. */
  settle(check: Check, fate?: Fate<Result>): void {
    this.#keep(settlement(check), fate);
  }

  /** Keeps a block or a ban. One of no length only gives the key by which a ban is listed. */
  block(check: Check, durationMs: number): void {
    const endsAt = Date.now() + durationMs;
    const last = this.#lastOf(Operation.Block, check);
    if (last?.state === "unsent") {
      last.expiresAt = Math.max(last.expiresAt, endsAt);
      last.shownKey = check.shownKey ?? last.shownKey;
    } else if (durationMs > 0) this.#keep(new Write(Operation.Block, check, endsAt));
  }

  override(check: Check): void {
    this.#keep(new Write(Operation.Override, check, Date.now() + (check.durationMs as number)));
  }

  reset(check: Check): void {
    this.#keep(new Write(Operation.Reset, check, Infinity));
  }

  /** Settles one request's part of a charge that was kept here, wherever that charge is by now. */
  settlePart(charge: Write, check: Check): Promise<unknown> | undefined {
    const { quota, cost } = check;
    const { cost: charged, provisional } = check.receipt as Receipt;
    const shared = charge.sharedReceipt;
    if (charge.state === "sent") {
      charge.waiting ??= [];
      charge.waiting.push(() => this.settlePart(charge, check));
    } else if (charge.state === "unsent") {
      charge.cost += cost - charged;
      this.#sendSoon();
    } else if (shared) {
      const receipt = { ...shared, cost: charged, provisional: provisional && shared.provisional };
      if (cost === charged && !receipt.provisional) return undefined;
      return Promise.resolve(this.#send(this.#keep(settlement({ ...check, receipt }))));
    } else if (cost > charged) this.charge(atCost(check, cost - charged), quota.windowMs);
    return undefined;
  }

  /** The shared store did not answer a write. Without a `fate`, it is known not to have run. */
  failed(write: Write, fate?: Fate<Result>): void {
    if (!fate) this.#moveOn(write, "unsent");
    else {
      fate.then((late) => {
        if (typeof late === "object") this.#moveOn(write, "done", late.receipt);
        else this.#moveOn(write, late === "not-run" || write.isTimed ? "unsent" : "done");
      });
    }
  }

  /** Drops the caller's writes that a new Reset or Override makes void. */
  supersede(operation: Operation, check: Check): void {
    for (const write of this.#writesFor(check).filter((write) => isVoidedBy(write, operation, check)))
      this.#moveOn(write, "done");
  }

  forgetAll(rules: readonly Quota[]): void {
    for (const write of this.#writes.valuesUnder(rules).flat()) this.#moveOn(write, "done");
  }

  /** Sends these callers' writes now, so that they come before a decision. */
  sendFor(checks: readonly Check[]): void {
    for (const write of checks.flatMap((check) => this.#writesFor(check))) this.#send(write);
  }

  /** Resolves once each write that is kept now has been tried. */
  sendAll(): Promise<void> {
    this.#alarm.cancel();
    this.#lastRound = this.#lastRound.then(() => this.#sendRound());
    return this.#lastRound;
  }

  /** Tells the operator what the shared store will not learn if the process exits now. */
  reportLoss(): void {
    this.#isReported = true;
    const counts = new Map<string, number>();
    for (const { operation, quota, cost } of [...this.#writes.values()].flat()) {
      const what = `${NOUNS[operation]} under "${quota.name}"`;
      counts.set(what, (counts.get(what) ?? 0) + (operation === Operation.Charge ? cost : 1));
    }
    const list = Array.from(counts, ([what, count]) => `${what} (${count})`).join(", ");
    const { storeName } = this.#health;
    warn(
      "WRITE_BACK_LOST",
      `close() could not reach ${storeName}. If this process exits first, ${storeName} will lack: ${list}.`,
    );
  }

  async #sendRound(): Promise<void> {
    let group: Write[] = [];
    for (const write of this.#unsent()) {
      if (group.push(write) < WRITES_AT_ONCE) continue;
      await Promise.all(group.map((write) => this.#send(write)));
      // A store that is up and turns writes away is overloaded. They have asked for another round.
      if (this.#health.shardsDown === 0 && group.some(({ state }) => state === "unsent")) return;
      group = [];
      await new Promise((resolve) => setImmediate(resolve));
    }
    await Promise.all(group.map((write) => this.#send(write)));
  }

  *#unsent(): Generator<Write> {
    for (const writes of this.#writes.values()) yield* writes.filter(({ state }) => state === "unsent");
  }

  #send(write: Write): Promise<void> | undefined {
    if (write.state !== "unsent") return undefined;
    if (isSpent(write)) return void this.#moveOn(write, "done");
    write.state = "sent";
    const results = this.#runShared(write.operation, [write]);
    return Promise.resolve(results).then(([result]) => {
      if (result.degraded) return;
      this.#moveOn(write, "done", result.receipt);
      this.#onWritten(write, result);
    });
  }

  #keep(write: Write, fate?: Fate<Result>): Write {
    if (this.#entries >= MAX_ENTRIES) this.#prune();
    if (this.#entries >= MAX_ENTRIES) return this.#drop(write);
    if (!this.#writes.get(write)?.push(write)) this.#writes.set(write, [write]);
    this.#entries += entriesFor(write);
    this.#isReported = false;
    if (fate) write.state = "sent";
    this.failed(write, fate);
    return write;
  }

  #moveOn(write: Write, state: "unsent" | "done", sharedReceipt?: Receipt): void {
    if (write.state === "done") return;
    write.state = state;
    write.sharedReceipt = sharedReceipt;
    if (state === "unsent") this.#sendSoon();
    else {
      const writes = this.#writesFor(write);
      writes.splice(writes.indexOf(write), 1);
      if (writes.length === 0) this.#writes.delete(write);
      this.#entries -= entriesFor(write);
    }
    for (const settle of write.waiting?.splice(0) ?? []) settle();
  }

  #writesFor(check: Check): Write[] {
    return this.#writes.get(check) ?? [];
  }

  #lastOf(operation: Operation, check: Check): Write | undefined {
    return this.#writes.get(check)?.findLast((write) => write.operation === operation);
  }

  /** During an outage, its end is what starts the sending. */
  #sendSoon(): void {
    if (this.#health.shardsDown === 0) this.#alarm.ringBy(performance.now() + SEND_EVERY_MS).rest();
  }

  #prune(): void {
    if (performance.now() - this.#prunedAt < PRUNE_EVERY_MS) return;
    this.#prunedAt = performance.now();
    for (const write of this.#unsent()) if (isSpent(write)) this.#moveOn(write, "done");
  }

  #drop(write: Write): Write {
    write.state = "done";
    if (this.#hasWarned) return write;
    this.#hasWarned = true;
    const { storeName } = this.#health;
    warn(
      "WRITE_BACK_FULL",
      `100,000 charges are waiting for ${storeName}. Further callers are still limited, but ${storeName} will not learn what they used.`,
    );
    return write;
  }
}

/** For how long a charge counts. */
function lifeOf({ kind, windowMs }: Quota, resetMs: number): number {
  if (kind === Kind.Concurrency) return Infinity;
  // A sliding counter is whole only when the window after the charge's has ended too.
  return kind === Kind.SlidingCounter || resetMs === 0 ? windowMs : resetMs;
}

function settlement(check: Check): Write {
  // The shared store knows best whether a refund is too late.
  const isRefund = check.cost <= (check.receipt as Receipt).cost;
  return new Write(Operation.Settle, check, isRefund ? Infinity : Date.now() + check.quota.windowMs);
}

/** Charges to one counter that expire within an eighth of a window are sent as one, so a busy caller has few. */
function canJoin({ counterName, windowMs }: Quota, expiresAt: number, last: Write): boolean {
  if (last.state !== "unsent" || last.quota.counterName !== counterName) return false;
  return Date.now() < last.expiresAt && expiresAt <= last.expiresAt + windowMs / 8;
}

/** An override outlasts a reset. A reset comes once for each of the rule's windows. */
function isVoidedBy(write: Write, operation: Operation, { quota }: Check): boolean {
  if (operation === Operation.Override || write.operation === Operation.Override)
    return write.operation === operation;
  return write.operation !== Operation.Reset || write.quota.counterName === quota.counterName;
}

function isSpent({ operation, cost, expiresAt }: Write): boolean {
  // Even one that has ended takes the place of the one before it.
  if (operation === Operation.Override) return false;
  return Date.now() >= expiresAt || (operation === Operation.Charge && cost === 0);
}
