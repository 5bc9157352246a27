import { Calendar, NOMINAL_MS } from "../calendar/calendar.ts";
import { TimeZone } from "../calendar/time-zone.ts";
import { invalid } from "../config/error.ts";
import { checkFields, pathTo } from "../config/fields.ts";
import { readChoice } from "../config/values.ts";
import { Anchor, Kind } from "../kernel/types.ts";
import type { Check, Quota } from "../stores/contract.ts";
import { ALGORITHM_NAMES, DEFAULT_ALGORITHM } from "./algorithms.ts";
import {
  type AlgorithmName,
  CHANGEABLE_FIELDS,
  type QuotaOptions,
  type RuleChanges,
  type RuleOptions,
} from "./options.ts";
import { Quotas } from "./quotas.ts";
import { readDate, readTimeZone, spellWindow, unitOf } from "./read.ts";

/** A rule as it stands now. Its name and algorithm stay, and `update` can change its figures. */
export class Rule {
  readonly name: string;
  /** Whether the user chose the name. */
  readonly named: boolean;
  readonly algorithm: AlgorithmName;
  /** The rule's own figures. */
  quota: Quota;
  #quotas: Quotas;
  readonly #now: () => number;

  constructor(options: RuleOptions, path: string, now: () => number) {
    this.#now = now;
    const chosen = options.algorithm ?? (unitOf(options.window) ? "fixed-window" : DEFAULT_ALGORITHM);
    this.algorithm = readChoice(pathTo(path, "algorithm"), chosen, ALGORITHM_NAMES, "INVALID_ALGORITHM");
    this.#quotas = new Quotas(options, this.algorithm, path);
    this.quota = this.#quotas.own;
    this.name = this.quota.name;
    this.named = options.name !== undefined;
  }

  get options(): Readonly<RuleOptions> {
    return this.#quotas.options;
  }

  /** Whether it can make an allowed request wait. */
  get delays(): boolean {
    return this.quota.maxDelayMs > 0 && !this.quota.shadow;
  }

  get takesTimeZone(): boolean {
    return this.#quotas.hasPeriods;
  }

  get takesAnchor(): boolean {
    return this.quota.kind === Kind.FixedWindow && this.quota.anchor !== Anchor.FirstRequest;
  }

  /** The quota for one request: that of its tier, if any, with any figures that came with the request. */
  quotaFor(tierName?: string | null, given?: number | QuotaOptions): Quota {
    return this.#quotas.for(tierName, given);
  }

  /** Checks figures that replace the rule's own, and makes their quota. `path` is their place in the options. */
  derive(figures: QuotaOptions, path: string): Quota {
    return this.#quotas.derive(figures, path);
  }

  /** A caller's own calendar, if their zone or anchor has a bearing on this quota. Null stands for the rule's. */
  calendarFor({ calendar, windowMs }: Quota, timeZone: unknown, anchor: unknown): Calendar | undefined {
    if ((timeZone ?? anchor ?? null) === null || !this.takesAnchor) return undefined;
    return new Calendar(
      calendar?.window ?? windowMs,
      (timeZone ?? null) === null ? (calendar?.zone ?? TimeZone.UTC) : readTimeZone("timeZone", timeZone),
      (anchor ?? null) === null ? calendar?.anchor : readDate("anchor", anchor),
    );
  }

  check(quota: Quota, key: string, cost: number, provisional = false, calendar?: Calendar): Check {
    return {
      quota,
      key,
      cost: quota.kind === Kind.Concurrency ? Math.min(cost, 1) : cost,
      provisional,
      calendar,
    };
  }

  /** A check for each window that this process has seen the rule count in. */
  checksForEveryWindow(key: string): Check[] {
    const checks: Check[] = [];
    for (const quota of this.#quotas.byWindow.values()) checks.push(this.check(quota, key, 0));
    return checks;
  }

  /** The windows that a counter of this length can be for. */
  windowsOfLength(windowMs: number): string[] {
    const periods = this.takesAnchor ? Object.entries(NOMINAL_MS).filter(([, ms]) => ms === windowMs) : [];
    return [spellWindow(windowMs), ...periods.map(([unit]) => unit)];
  }

  /** Gives a function that takes the changes back. Bad ones throw, and change nothing. */
  update(changes: RuleChanges): () => void {
    if (!this.named) {
      const why = "An unnamed rule is called after its figures. Give it a name.";
      throw invalid("INVALID_NAME", "ruleName", this.name, "a rule with a name of its own", why);
    }
    checkFields("", changes, CHANGEABLE_FIELDS);
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const options = {
      ...this.options,
      ...Object.fromEntries(given.map(([field, value]) => [field, value ?? undefined])),
    };
    const before = this.#quotas;
    this.#use(new Quotas(options, this.algorithm, "", { before, at: this.#now() }));
    return () => this.#use(before);
  }

  #use(quotas: Quotas): void {
    this.#quotas = quotas;
    this.quota = quotas.own;
  }
}
