// What this process remembers of its recent callers, so that an outage can start from there.
import { decides } from "../../kernel/operations.ts";
import { Kind, Operation, Verdict } from "../../kernel/types.ts";
import type { Check, Quota, Result } from "../contract.ts";
import type { Census } from "./census.ts";
import { correctShare, RuleTraffic } from "./shares.ts";
import { Field, SightingTable } from "./sighting-table.ts";

/** Where a caller stood in the shared store's last reply. Times are in epoch milliseconds. */
export interface Sighting {
  readonly quota: Quota;
  /** Set if an override or a grant applied. */
  readonly ownLimit: number | undefined;
  readonly used: number;
  /** Of the last request that was charged through this process. */
  readonly lastCost: number;
  readonly seenAt: number;
  /** Since when this process has seen some of the quota in use without a break. */
  readonly usedSince: number;
  readonly wholeAt: number;
  readonly blockedUntil: number;
}

/** How the shared store's names for a caller begin: with text that ends in a digest of the key, and two characters more. */
export type KeyPrefixOf = (check: Check) => string;

/** An operation that the shared store has answered. */
export interface Answered {
  readonly operation: Operation;
  readonly checks: readonly Check[];
  /** For each check, what `KeyPrefixOf` gives. */
  readonly keyPrefixes: readonly string[];
}

export class Sightings {
  readonly #table = new SightingTable();
  readonly #rules = new Map<string, RuleTraffic>();
  readonly #keyPrefixOf: KeyPrefixOf;
  readonly #census: Census;
  /** Each rule's usual share, as worked out since the last reply, and for how many processes. */
  readonly #usualShares = new Map<string, { processes: number; share: number }>();
  /** Scratch space, for each check of a reply. */
  readonly #ids: number[] = [];
  readonly #traffic: RuleTraffic[] = [];

  constructor(keyPrefixOf: KeyPrefixOf, census: Census) {
    this.#census = census;
    this.#keyPrefixOf = keyPrefixOf;
  }

  /** Takes in a reply. It runs for every decision, so it hashes no key and allocates nothing. */
  note(commands: readonly Answered[], results: readonly (readonly Result[])[], now: number): void {
    const table = this.#table;
    const ids = this.#ids;
    if (this.#usualShares.size > 0) this.#usualShares.clear();
    let count = 0;
    for (const { checks, keyPrefixes } of commands) {
      for (let index = 0; index < checks.length; index++, count++) {
        const traffic = this.#trafficOf(checks[index].quota);
        this.#traffic[count] = traffic;
        ids[count] = idOf(keyPrefixes[index], traffic.salt);
      }
    }
    table.prefetch(ids, count);

    count = 0;
    for (let command = 0; command < commands.length; command++) {
      const { operation, checks } = commands[command];
      for (let index = 0; index < checks.length; index++, count++) {
        if (operation === Operation.FindWindow) continue;
        let at = table.find(ids[count]);
        if (at < 0) at = table.add(ids[count], now);
        this.#update(at, this.#traffic[count], operation, checks[index], results[command][index], now);
      }
    }
  }

  /** The caller's last sighting, unless it has been taken before. */
  takeNews(check: Check): Sighting | undefined {
    const at = this.#find(check);
    const row = this.#table.fields;
    if (at < 0 || row[at + Field.IsNews] === 0) return undefined;
    row[at + Field.IsNews] = 0;
    const quota = this.#table.quotaAt(at) ?? check.quota;
    return {
      // The limit may have changed since the row began.
      quota: quota.counterName === check.quota.counterName ? check.quota : quota,
      ownLimit: row[at + Field.OwnLimit] > 0 ? row[at + Field.OwnLimit] - 1 : undefined,
      used: row[at + Field.Used],
      lastCost: row[at + Field.LastCost],
      seenAt: row[at + Field.SeenAt],
      usedSince: row[at + Field.UsedSince],
      wholeAt: row[at + Field.WholeAt],
      blockedUntil: row[at + Field.BlockedUntil],
    };
  }

  /** A rule's rows are found by its salt, so with a new one they are as good as gone. */
  forget(rules: readonly Quota[]): void {
    for (const { recordName } of rules) this.#rules.delete(recordName);
    this.#usualShares.clear();
  }

  /** The part of this caller's traffic that comes to this process. The less is known, the nearer it is to the usual. */
  shareOf(check: Check): number {
    const usual = this.#usualShare(check.quota);
    const at = this.#find(check);
    if (at < 0) return usual;
    const row = this.#table.fields;
    const cost = Math.max(1, check.cost);
    return correctShare(usual, row[at + Field.Own] / cost, row[at + Field.Others] / cost);
  }

  #update(
    at: number,
    traffic: RuleTraffic,
    operation: Operation,
    check: Check,
    result: Result,
    now: number,
  ): void {
    const row = this.#table.fields;
    row[at + Field.IsNews] = 1;
    if (operation === Operation.Block) {
      row[at + Field.BlockedUntil] = Math.max(row[at + Field.BlockedUntil], now + (check.durationMs ?? 0));
    } else if (operation === Operation.Override) {
      row[at + Field.OwnLimit] = check.durationMs ? (check.limit as number) + 1 : 0;
    } else {
      // A result gives the capacity from before its grant.
      const capacity = result.capacity + (operation === Operation.Grant ? check.cost : 0);
      row[at + Field.OwnLimit] = capacity === check.quota.capacity ? 0 : capacity + 1;
      this.#count(at, traffic, check, result, spentBy(operation, check, result), now);
      if (result.verdict === Verdict.Blocked) noteBlock(row, at, result, now);
      else if (decides(operation) || operation === Operation.Reset) row[at + Field.BlockedUntil] = 0;
    }
  }

  /** Any rise in the count beyond this process's own charge came through other processes. */
  #count(at: number, traffic: RuleTraffic, check: Check, result: Result, spent: number, now: number): void {
    const { quota } = check;
    const { used } = result;
    const row = this.#table.fields;
    const isKnown = row[at + Field.WindowMs] === quota.windowMs;
    const wasInUse = isKnown && now < row[at + Field.WholeAt];
    const own = Math.max(0, spent);
    const others = Math.max(0, used - spent - (wasInUse ? leftOf(row, at, quota, now) : 0));
    // If all had expired in between, others' charges may have too, so a quiet reply shows nothing.
    if (wasInUse || (isKnown && others > 0)) {
      const fading = row[at + Field.Own] + row[at + Field.Others] > 4 * Math.max(used, 64 * own) ? 0.5 : 1;
      row[at + Field.Own] = row[at + Field.Own] * fading + own;
      row[at + Field.Others] = row[at + Field.Others] * fading + others;
      traffic.noteReturn(own, others);
    } else if (others > 0) traffic.noteFirstSight(own, others);

    if (!wasInUse) {
      this.#table.countIn(at, quota);
      row[at + Field.UsedSince] = now;
    }
    if (result.receipt && !check.receipt) row[at + Field.LastCost] = own;
    row[at + Field.Used] = used;
    row[at + Field.SeenAt] = now;
    row[at + Field.WholeAt] =
      now + (quota.kind === Kind.Concurrency && used > 0 ? quota.windowMs : result.resetMs);
  }

  /** That of the rule's callers. The first guess is an even share, or a larger one that the same fleet's other rules show. */
  #usualShare(quota: Quota): number {
    const processes = this.#census.processesOf(quota.recordName);
    const known = this.#usualShares.get(quota.recordName);
    if (known?.processes === processes) return known.share;

    const traffic = this.#trafficOf(quota);
    let guess = 1 / processes;
    for (const [recordName, other] of this.#rules) {
      if (other === traffic || this.#census.processesOf(recordName) < processes) continue;
      guess = Math.max(guess, other.shareGiven(1 / processes));
    }
    const share = traffic.shareGiven(guess);
    this.#usualShares.set(quota.recordName, { processes, share });
    return share;
  }

  #find(check: Check): number {
    return this.#table.find(idOf(this.#keyPrefixOf(check), this.#trafficOf(check.quota).salt));
  }

  #trafficOf({ recordName }: Quota): RuleTraffic {
    let rule = this.#rules.get(recordName);
    if (!rule) {
      rule = new RuleTraffic();
      this.#rules.set(recordName, rule);
    }
    return rule;
  }
}

/** 52 bits of a caller's digest, and never 0. The salt is secret, so nobody can choose whose rows are near their own. */
function idOf(keyPrefix: string, salt: number): number {
  let high = 0;
  let low = 0;
  for (let at = keyPrefix.length - 12; at < keyPrefix.length - 2; at += 2) {
    high = (high << 6) ^ keyPrefix.charCodeAt(at);
    low = (low << 6) ^ keyPrefix.charCodeAt(at + 1);
  }
  const salted = Math.imul(high ^ salt, 0x9e3779b1) >>> 4;
  return salted * 2 ** 24 + (Math.imul(low ^ salted, 0x9e3779b1) >>> 8) + 1;
}

/** A cost that can never fit has an endless wait, which hides the block's length. A window then stands in for it. */
function noteBlock(row: Float64Array, at: number, { waitMs, windowMs }: Result, now: number): void {
  if (waitMs < Infinity) row[at + Field.BlockedUntil] = now + waitMs;
  else if (row[at + Field.BlockedUntil] <= now) row[at + Field.BlockedUntil] = now + windowMs;
}

/** By how much this process's operation changed the count. */
function spentBy(operation: Operation, { cost, receipt }: Check, result: Result): number {
  if (receipt) return operation === Operation.Settle ? cost - receipt.cost : 0;
  return result.receipt ? cost : 0;
}

/** How much of the last sighting still counts. In steady traffic, units expire as fast as others' charges come in. */
function leftOf(row: Float64Array, at: number, { kind }: Quota, now: number): number {
  const used = row[at + Field.Used];
  const others = row[at + Field.Others];
  // Guessing too little would make up other processes, so there is no guess until some have shown and units have expired.
  const isSteady = others > 0 && used < row[at + Field.Own] + others;
  if (!isSteady || kind === Kind.FixedWindow || kind === Kind.Concurrency) return used;
  const wholeAt = row[at + Field.WholeAt];
  return (used * (wholeAt - now)) / (wholeAt - row[at + Field.SeenAt]);
}
