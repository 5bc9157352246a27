import { Anchor, Kind, Operation, Verdict } from "../../kernel/types.ts";
import { RETRY_SOON_MS } from "../../kernel/verdict.ts";
import type { Check, Quota, Receipt, Result, Store } from "../contract.ts";
import { memoryStore } from "../memory/memory-store.ts";
import { performance } from "../real-time.ts";
import { atCost, followUp, revised } from "../results.ts";
import { ByCaller, entriesFor, MAX_ENTRIES } from "./callers.ts";
import type { Sighting, Sightings } from "./sightings.ts";

/** A log's remembered units are dated in this many steps a window, so that they do not all expire together. */
const LOG_STEPS = 8;
/** Below this part of a limit, what other processes have yet to write back is not worth waiting for. */
const NEGLIGIBLE = 1 / 20;
/** A reply does not say when a caller's own limit lapses, so it is taken to last at least this long. */
const OWN_LIMIT_MS = 600_000;

interface Caller {
  /** For each unit spent here, how many the rest of the fleet is taken to spend. */
  readonly elsewhere: number;
  /** How many that has come to. Whole units of it are charged. */
  presumed: number;
  /** For the remembered units, of which the shared store's own receipts can give some back. */
  remembered?: Receipt;
  rememberedUntil: number;
}

export interface EstimateReceipt extends Receipt {
  /** For what was charged on behalf of the other processes. */
  readonly presumed?: Receipt;
}

/**
 * This process's estimate of the fleet's counters, while it cannot read them. Each starts from the caller's last
 * sighting. A process that sees a fifth of a caller's traffic counts each unit five times, and so admits a fifth of
 * what is left.
 */
export class Estimates {
  readonly #sightings: Sightings;
  readonly #instances: number | undefined;
  #backdatedTo: number | undefined;
  /** It keeps its counters between outages, or each blip would hand out a new quota. */
  readonly #counters: Store = memoryStore({ instances: 1, now: () => this.#backdatedTo ?? Date.now() });
  /** Those who have been answered here since the shared store last worked for everyone. */
  readonly #callers = new ByCaller<Caller>();
  #entries = 0;
  #forgotAt = -Infinity;

  constructor(sightings: Sightings, instances: number | undefined) {
    this.#sightings = sightings;
    this.#instances = instances;
  }

  get keyCount(): number {
    return this.#counters.stats().keys;
  }

  get hasCallers(): boolean {
    return this.#entries > 0;
  }

  /** Under overload this is asked between any two answers, so callers are kept for a second at least. */
  forgetCallers(): void {
    if (performance.now() - this.#forgotAt < 1000) return;
    this.#forgotAt = performance.now();
    this.#callers.clear();
    this.#entries = 0;
  }

  decide(operation: Operation, checks: readonly Check[]): Result[] {
    const callers = checks.map((check) => this.#callerOf(check));
    const isOverShare = checks.map((check, index) => exceedsShare(check, callers[index]));
    const results = this.#counters.run(
      isOverShare.includes(true) ? Operation.Peek : operation,
      checks,
    ) as Result[];
    return results.map((result, index) => {
      if (result.receipt) return this.#chargeOthers(checks[index], callers[index], result);
      if (!isOverShare[index] || result.verdict !== Verdict.Allowed) return result;
      return revised(result, { verdict: Verdict.Limited, waitMs: RETRY_SOON_MS });
    });
  }

  charge(check: Check): Result {
    const caller = this.#callerOf(check);
    return this.#chargeOthers(check, caller, this.#run(Operation.Charge, check));
  }

  /** Settles a charge that was made here. */
  settle(check: Check): void {
    const { presumed, cost } = check.receipt as EstimateReceipt;
    // The later charge goes first, as a queue gives back only its last place.
    if (presumed) {
      this.#run(Operation.Settle, followUp(check, presumed, Math.round((presumed.cost * check.cost) / cost)));
    }
    this.#run(Operation.Settle, check);
  }

  /** Settles a charge that the shared store made, and that is among the remembered units. */
  settleRemembered(check: Check): void {
    const refund = (check.receipt as Receipt).cost - check.cost;
    const caller = this.#callerOf(check);
    if (refund < 0) this.charge(atCost(check, -refund));
    else this.#giveBack(check, caller, Math.round(refund * (1 + caller.elsewhere)));
  }

  /** Carries out a Block, an Override or a Reset. */
  apply(operation: Operation, check: Check): void {
    this.#callerOf(check);
    this.#run(operation, check);
  }

  reset(check: Check): void {
    if (this.#callers.delete(check)) this.#entries -= entriesFor(check);
    this.#run(Operation.Reset, check);
  }

  resetAll(rules: readonly Quota[]): Promise<void> {
    this.#callers.deleteUnder(rules);
    return this.#counters.resetAll(rules);
  }

  /** Whether other processes are likely to owe the shared store a count for this caller that matters. */
  isOwedElsewhere(check: Check): boolean {
    return (this.#callers.get(check)?.presumed ?? 0) >= Math.max(1, check.quota.capacity * NEGLIGIBLE);
  }

  /** Brings the caller's counter up to the last sighting. */
  #callerOf(check: Check): Caller {
    const known = this.#callers.get(check);
    const caller = known ?? this.#addCaller(check);
    const sighting = this.#sightings.takeNews(check);
    if (sighting) {
      // For a known caller, the shared store may still lack what was admitted without it.
      if (!known) this.#run(Operation.Reset, check);
      this.#restore(check, caller, sighting);
    }
    // Slots in memory never lapse, but those that were remembered would have by now.
    if (check.quota.kind === Kind.Concurrency && Date.now() >= caller.rememberedUntil) {
      this.#giveBack(check, caller, Infinity);
    }
    return caller;
  }

  #addCaller(check: Check): Caller {
    // An open rule refuses nobody, so its estimate only decides what is written back, and that is this process's own.
    const isOpen = check.quota.onStoreError === "open";
    const processes = isOpen ? 1 : (this.#instances ?? 1 / this.#sightings.shareOf(check));
    const caller = { elsewhere: processes - 1, presumed: 0, rememberedUntil: 0 };
    if (this.#entries < MAX_ENTRIES) {
      this.#callers.set(check, caller);
      this.#entries += entriesFor(check);
    }
    return caller;
  }

  #restore(asked: Check, caller: Caller, sighting: Sighting): void {
    const { quota, ownLimit, wholeAt, blockedUntil } = sighting;
    const now = Date.now();
    const calendar = quota.counterName === asked.quota.counterName ? asked.calendar : undefined;
    const check = { quota, key: asked.key, cost: 0, calendar };
    // It stands in for an override and a grant alike.
    const ownLimitMs = ownLimit === undefined ? 0 : Math.max(wholeAt - now, OWN_LIMIT_MS);
    this.#run(Operation.Override, { ...check, limit: ownLimit ?? 0, durationMs: ownLimitMs });
    if (now < blockedUntil) this.#run(Operation.Block, { ...check, durationMs: blockedUntil - now });
    if (now >= wholeAt) return;

    let missing = usedByNow(sighting, caller) - this.#run(Operation.Peek, check).used;
    const times = chargeTimesOf(sighting);
    for (const [step, time] of times.entries()) {
      const cost = Math.floor(missing / (times.length - step));
      if (cost <= 0) continue;
      missing -= cost;
      this.#backdatedTo = Math.floor(time);
      caller.remembered = this.#run(Operation.Charge, atCost(check, cost)).receipt;
      caller.rememberedUntil = wholeAt;
    }
    this.#backdatedTo = undefined;
  }

  #giveBack(check: Check, caller: Caller, units: number): void {
    const { remembered } = caller;
    if (!remembered) return;
    const cost = Math.max(0, remembered.cost - units);
    this.#run(Operation.Settle, followUp(check, remembered, cost));
    caller.remembered = cost > 0 ? { ...remembered, cost } : undefined;
  }

  /** Adds the other processes' part to a charge that has just been made. */
  #chargeOthers(check: Check, caller: Caller, result: Result): Result {
    const chargedBefore = Math.floor(caller.presumed);
    caller.presumed += check.cost * caller.elsewhere;
    const units = Math.floor(caller.presumed) - chargedBefore;
    if (units === 0 || !result.receipt) return result;
    const presumed = this.#run(Operation.Charge, atCost(check, units)).receipt;
    const { used, resetMs, waitMs } = this.#run(Operation.Peek, atCost(check, 0));
    const receipt: EstimateReceipt = { ...result.receipt, presumed };
    // What others are presumed to spend next does not take this request past the limit, nor hide that it is past.
    const shown = Math.max(result.used, Math.min(used, result.capacity));
    return revised(result, { used: shown, resetMs, waitMs, receipt });
  }

  #run(operation: Operation, check: Check): Result {
    return (this.#counters.run(operation, [check]) as Result[])[0];
  }
}

/** Such a cost fits the limit, but not if each process admitted one. It has to wait for the shared store. */
function exceedsShare({ quota, cost }: Check, { elsewhere }: Caller): boolean {
  const room = quota.capacity + quota.overage;
  return !quota.shadow && cost <= room && cost > Math.ceil(room / (1 + elsewhere));
}

/**
 * Since a caller's last request here, each of the other processes is taken to have had one too. So a caller who spent
 * their last unit elsewhere stays spent. One with little or no history is not presumed to have more than that again.
 */
function usedByNow({ quota, ownLimit, used, lastCost }: Sighting, { elsewhere }: Caller): number {
  if (quota.kind === Kind.Concurrency) return used;
  const left = (ownLimit ?? quota.capacity) - used;
  return used + Math.max(0, Math.min(Math.round(elsewhere * lastCost), used - lastCost, left));
}

/** When to date a sighting's units, so that they expire about when they do in the shared store. */
function chargeTimesOf({ quota, used, seenAt, usedSince, wholeAt }: Sighting): number[] {
  const { kind, anchor, windowMs, capacity } = quota;
  const oneWindowBeforeWhole = Math.min(seenAt, wholeAt - windowMs);
  if (kind === Kind.FixedWindow && anchor === Anchor.FirstRequest) return [oneWindowBeforeWhole];
  if (kind !== Kind.SlidingWindow && kind !== Kind.SlidingLog) return [seenAt];
  const last = oneWindowBeforeWhole;
  const spanMs = last - Math.max(usedSince, seenAt - windowMs);
  // A caller who was spent is given nothing back early.
  const steps = used >= capacity ? 1 : Math.max(1, Math.ceil((LOG_STEPS * spanMs) / windowMs));
  return Array.from({ length: steps }, (_, step) => last - spanMs * (1 - (step + 1) / steps));
}
