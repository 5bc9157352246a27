import { Calendar, isWholeWeeks, NOMINAL_MS, type Window } from "../calendar/calendar.ts";
import { TimeZone } from "../calendar/time-zone.ts";
import { ConfigError, invalid } from "../config/error.ts";
import { checkFields, checkObject, pathTo } from "../config/fields.ts";
import { readBoolean, readChoice, readDuration, readWhole } from "../config/values.ts";
import { MAX_REFILL_MS } from "../kernel/algorithms/token-bucket.ts";
import { capacityFor } from "../kernel/own-limit.ts";
import { Anchor } from "../kernel/types.ts";
import type { Quota, StoreErrorPolicy } from "../stores/contract.ts";
import { ALGORITHMS, DEFAULT_ALGORITHM, initialsOf } from "./algorithms.ts";
import { type Change, type FormersOf, formersAfter } from "./former-windows.ts";
import { type AlgorithmName, QUOTA_FIELDS, type QuotaOptions, type RuleOptions } from "./options.ts";
import {
  checkFitsAlgorithm,
  MAX_LIMIT,
  readAlertAt,
  readAnchor,
  readBan,
  readLimit,
  readName,
  readOverage,
  readTimeZone,
  readWindow,
  spellWindow,
} from "./read.ts";

/** Limits and windows can come with each request, so a rule remembers only so many of each. */
const MAX_REMEMBERED = 1000;
const STORE_ERROR_POLICIES: StoreErrorPolicy[] = ["local", "open", "closed"];

/** One version of a rule's options, checked and turned into quotas. */
export class Quotas {
  readonly options: RuleOptions;
  /** The rule's own figures. */
  readonly own: Quota;
  /** One for each window that the rule has been seen to count in. */
  readonly byWindow: Map<Window, Quota> = new Map();
  /** Whether its own window, or a tier's, is a calendar period. */
  readonly hasPeriods: boolean;

  readonly #algorithm: AlgorithmName;
  readonly #path: string;
  readonly #window: Window;
  readonly #zone: TimeZone;
  readonly #anchor: RuleOptions["anchor"];
  readonly #shared: Pick<
    Quota,
    "name" | "recordName" | "kind" | "maxDelayMs" | "alertAt" | "shadow" | "ban" | "onStoreError"
  >;
  readonly #tiers = new Map<string, { options: QuotaOptions; quota: Quota }>();
  readonly #perRequest = new Map<string | number, Quota>();

  constructor(options: RuleOptions, algorithm: AlgorithmName, path: string, change?: Change) {
    const at = (field: string): string => pathTo(path, field);
    checkFitsAlgorithm(path, options, algorithm);
    checkObject(at("tiers"), options.tiers ?? {});
    const tiers = Object.entries(options.tiers ?? {});
    const limit = readLimit(path, options.limit, algorithm);
    const isSlots = algorithm === "concurrency";
    this.options = { ...options };
    this.#algorithm = algorithm;
    this.#path = path;
    this.#window = isSlots
      ? readDuration(at("ttl"), options.ttl ?? "30s", 100)
      : readWindow(path, options.window, algorithm);
    this.#zone =
      options.timeZone === undefined ? TimeZone.UTC : readTimeZone(at("timeZone"), options.timeZone);
    this.#anchor = readAnchor(at("anchor"), options.anchor ?? "clock");

    const ownName = isSlots ? `${limit}-at-once` : `${limit}-per-${spellWindow(this.#window)}`;
    const name = readName(path, options.name ?? ownName);
    // Unnamed rules that differ only in their algorithm have one name, yet are not the same rule.
    const isOnlyOfName = options.name !== undefined || algorithm === DEFAULT_ALGORITHM;
    const maxDelay = options.maxDelay ?? (algorithm === "leaky-bucket" ? "30s" : 0);
    const hasOverage = Boolean(options.overage) || tiers.some(([, tier]) => tier?.overage);
    this.#shared = {
      name,
      recordName: isOnlyOfName ? name : `${name}:${this.#counterName(this.#window)}`,
      kind: ALGORITHMS[algorithm].kind,
      maxDelayMs: readDuration(at("maxDelay"), maxDelay, 0),
      alertAt: readAlertAt(path, options.alertAt ?? [], hasOverage),
      shadow: readBoolean(at("shadow"), options.shadow ?? false),
      ban: options.ban === undefined ? undefined : readBan(path, options.ban),
      onStoreError: readChoice(at("onStoreError"), options.onStoreError ?? "local", STORE_ERROR_POLICIES),
    };
    // The callers of a tier that is gone get the rule's own figures.
    const gone = Object.keys(change?.before.options.tiers ?? {}).filter(
      (name) => !Object.hasOwn(options.tiers ?? {}, name),
    );
    this.own = this.#quotaOf({}, path, formersAfter(change, [...gone, null]));
    for (const [name, tier] of tiers) {
      const quota = this.#quotaOf(tier, at(`tiers.${name}`), formersAfter(change, [name]));
      this.#tiers.set(name, { options: tier, quota });
    }

    this.hasPeriods = [...this.byWindow.keys()].some((window) => typeof window === "string");
    if (options.timeZone !== undefined && !this.hasPeriods)
      throw needsPeriod(at("timeZone"), options.timeZone);
  }

  /** The quota for one request: that of its tier, if any, with any figures that came with the request. */
  for(tierName?: string | null, given?: number | QuotaOptions): Quota {
    const tier = typeof tierName === "string" ? this.#tiers.get(tierName) : undefined;
    if (given === undefined) return tier?.quota ?? this.own;

    const figures = typeof given === "object" && given !== null ? given : { limit: given };
    const id =
      !tier && typeof given === "number" ? given : JSON.stringify([tier && tierName, figures], exactly);
    let quota = this.#perRequest.get(id);
    if (!quota) {
      if (this.#perRequest.size >= MAX_REMEMBERED) this.#perRequest.clear();
      const formers = figures.window === undefined ? (tier?.quota ?? this.own).formers : undefined;
      quota = this.#quotaOf(overlay(tier?.options ?? {}, figures), this.#path, () => formers);
      this.#perRequest.set(id, quota);
    }
    return quota;
  }

  /** Checks figures that replace the rule's own, and makes their quota. `path` is their place in the options. */
  derive(figures: QuotaOptions, path: string): Quota {
    return this.#quotaOf(figures, path, () => (figures.window === undefined ? this.own.formers : undefined));
  }

  #quotaOf(figures: QuotaOptions, path: string, formersOf: FormersOf): Quota {
    checkFields(path, figures, QUOTA_FIELDS);
    checkFitsAlgorithm(path, figures, this.#algorithm);
    const merged = overlay(this.options, figures);
    const limit = readLimit(path, merged.limit, this.#algorithm);
    const window =
      figures.window === undefined ? this.#window : readWindow(path, figures.window, this.#algorithm);
    const windowMs = typeof window === "string" ? NOMINAL_MS[window] : window;
    // V8 gives each object that begins with a spread a layout of its own, which would slow every read of a quota.
    const quota: Quota = {
      limit,
      windowMs,
      capacity: this.#capacity(path, limit, windowMs, merged.burst),
      overage: readOverage(path, merged.overage ?? 0),
      anchor: this.#anchorOf(path, window),
      calendar: this.#calendarOf(window),
      counterName: this.#counterName(window),
      ownCounterName: this.#counterName(this.#window),
      formers: formersOf(this.#counterName(window)),
      ...this.#shared,
    };
    if (this.byWindow.size < MAX_REMEMBERED) this.byWindow.set(window, quota);
    return quota;
  }

  #anchorOf(path: string, window: Window): Anchor {
    if (this.#anchor !== "first-request") return typeof window === "string" ? Anchor.Calendar : Anchor.Clock;
    if (typeof window === "number") return Anchor.FirstRequest;
    const fix = `Remove anchor, or write "${spellWindow(NOMINAL_MS[window])}".`;
    throw invalid(
      "CONFLICTING_OPTIONS",
      pathTo(path, "window"),
      window,
      "a fixed length with this anchor",
      fix,
    );
  }

  #calendarOf(window: Window): Calendar | undefined {
    const anchor = this.#anchor;
    if (this.#algorithm !== "fixed-window" || anchor === "first-request") return undefined;
    if (typeof anchor === "object") return new Calendar(window, this.#zone, anchor);
    return typeof window === "string" || isWholeWeeks(window)
      ? new Calendar(window, this.#zone, undefined)
      : undefined;
  }

  #capacity(path: string, limit: number, windowMs: number, burst: number | undefined): number {
    if (burst === undefined) return capacityFor({ ...this.#shared, windowMs }, limit);
    const refillable = limit > 0 ? Math.floor((MAX_REFILL_MS * limit) / windowMs / 2) : MAX_LIMIT;
    const most = Math.min(MAX_LIMIT, refillable);
    const capacity = readWhole(pathTo(path, "burst"), burst, 1, most, "INVALID_LIMIT");
    return limit > 0 && limit < Infinity ? capacity : limit;
  }

  #counterName(window: Window): string {
    return `${initialsOf(this.#algorithm)}:${spellWindow(window)}`;
  }
}

export function needsPeriod(option: string, value: unknown): ConfigError {
  const message = `${option} means nothing to a window of fixed length. Remove it, or set window to "day", "week", "month" or "year".`;
  return new ConfigError("CONFLICTING_OPTIONS", option, value, message);
}

/** Lays figures over others. A new limit drops the burst that went with the old one. */
function overlay(under: QuotaOptions, over: QuotaOptions): QuotaOptions {
  return {
    ...over,
    limit: over.limit === undefined ? under.limit : over.limit,
    window: over.window ?? under.window,
    burst: over.burst ?? (over.limit === undefined ? under.burst : undefined),
    overage: over.overage ?? under.overage,
  };
}

/** Keeps JSON from spelling Infinity, NaN and null alike. */
function exactly(_field: string, value: unknown): unknown {
  return typeof value === "number" || typeof value === "bigint" ? `${typeof value} ${value}` : value;
}
