// Reads single fields of a rule, throwing ConfigError for a bad one. `path` is where the field's owner stands.
import { NOMINAL_MS, type Unit, type Window } from "../calendar/calendar.ts";
import { TimeZone } from "../calendar/time-zone.ts";
import { ConfigError, invalid } from "../config/error.ts";
import { checkFields, pathTo } from "../config/fields.ts";
import { type Duration, fold, readChoice, readLongDuration, readWhole } from "../config/values.ts";
import { MAX_LOG_LIMIT } from "../kernel/log/tree.ts";
import type { Ban } from "../kernel/types.ts";
import { ALGORITHM_NAMES, ALGORITHMS } from "./algorithms.ts";
import type { AlgorithmName, BanOptions, RuleOptions } from "./options.ts";

export const MAX_LIMIT = 1e12;
const MAX_ALERTS = 20;
const YEAR_10000 = Date.UTC(10_000, 0);

export function readLimit(path: string, value: unknown, algorithm: AlgorithmName): number {
  if (value === Infinity) return value;
  const option = pathTo(path, "limit");
  const limit = readWhole(option, value, 0, MAX_LIMIT, "INVALID_LIMIT");
  if (limit > MAX_LOG_LIMIT && algorithm === "sliding-log") {
    const needs = "at most 100,000 in a sliding log";
    throw invalid("INVALID_LIMIT", option, value, needs, 'Use "sliding-window".');
  }
  return limit;
}

/** The calendar period that a `window` names, if any. "1 day" and "1 week" are lengths. */
export function unitOf(value: unknown): Unit | undefined {
  const name = typeof value === "string" ? fold(value).replace(/^1month$/, "month") : "";
  return Object.hasOwn(NOMINAL_MS, name) ? (name as Unit) : undefined;
}

export function readWindow(path: string, value: Duration | undefined, algorithm: AlgorithmName): Window {
  const option = pathTo(path, "window");
  const unit = unitOf(value);
  if (unit && algorithm !== "fixed-window") {
    const fix = `Write "${spellWindow(NOMINAL_MS[unit])}", or set algorithm: "fixed-window".`;
    throw invalid("INVALID_WINDOW", option, value, `a fixed length for ${algorithm}`, fix);
  }
  if (algorithm === "fixed-window" && typeof value === "string" && /^1(y|yrs?|years?)$/.test(fold(value))) {
    const fix = 'That is 365.25 days, which drifts from any date. Write "year".';
    throw invalid("INVALID_WINDOW", option, value, "a calendar period", fix);
  }
  return unit ?? readLongDuration(option, value, 1, "INVALID_WINDOW");
}

export function readTimeZone(option: string, value: unknown): TimeZone {
  const zone = typeof value === "string" ? TimeZone.named(value) : undefined;
  if (zone) return zone;
  throw invalid("INVALID_OPTION", option, value, "an IANA time zone", 'Write it as "Europe/Paris" or "UTC".');
}

export function readDate(option: string, value: unknown): Date {
  if (value instanceof Date && value.getTime() >= 0 && value.getTime() < YEAR_10000) return value;
  const fix = 'Write it as new Date("2030-01-31T10:00:00Z").';
  throw invalid("INVALID_OPTION", option, value, "a valid Date from 1970 on", fix);
}

export function readAnchor(option: string, value: unknown): NonNullable<RuleOptions["anchor"]> {
  if (typeof value !== "string" || /\d/.test(value)) return new Date(readDate(option, value));
  return readChoice(option, value, ["clock", "first-request"] as const);
}

export function readOverage(path: string, value: unknown): number {
  return value === Infinity
    ? value
    : readWhole(pathTo(path, "overage"), value, 0, MAX_LIMIT, "INVALID_LIMIT");
}

/** Usage passes the limit only with overage, and even then 80 is more likely to be a percentage. */
export function readAlertAt(path: string, value: unknown, hasOverage: boolean): number[] | undefined {
  const most = hasOverage ? 10 : 1;
  const isFraction = (item: unknown): boolean => typeof item === "number" && item > 0 && item <= most;
  if (!Array.isArray(value) || value.length > MAX_ALERTS || !value.every(isFraction)) {
    const needs = `a list of up to ${MAX_ALERTS} fractions of the limit, each over 0 and at most ${most}`;
    throw invalid(
      "INVALID_OPTION",
      pathTo(path, "alertAt"),
      value,
      needs,
      "Write [0.8, 1] for 80% and 100%.",
    );
  }
  return value.length > 0 ? [...new Set<number>(value)].sort((a, b) => a - b) : undefined;
}

export function readName(path: string, value: unknown): string {
  const name = typeof value === "string" ? value.trim() : "";
  if (/^[ -~]{1,200}$/.test(name) && !/["\\]/.test(name)) return name;
  const needs = "1 to 200 printable ASCII characters, without double quotes or backslashes";
  throw invalid("INVALID_NAME", pathTo(path, "name"), value, needs, "It is sent in headers.");
}

export function readBan(path: string, ban: BanOptions): Ban {
  const at = pathTo(path, "ban");
  checkFields(at, ban, ["after", "within", "for", "max"]);
  const forMs = readLongDuration(`${at}.for`, ban.for);
  return {
    after: readWhole(`${at}.after`, ban.after, 1, MAX_LIMIT),
    withinMs: readLongDuration(`${at}.within`, ban.within),
    forMs,
    maxMs: ban.max === undefined ? forMs : readLongDuration(`${at}.max`, ban.max, forMs),
  };
}

/** Refuses options that only other algorithms take, since they would silently do nothing. */
export function checkFitsAlgorithm(
  path: string,
  options: Partial<RuleOptions>,
  algorithm: AlgorithmName,
): void {
  for (const field of [
    "window",
    "burst",
    "maxDelay",
    "anchor",
    "timeZone",
    "overage",
    "alertAt",
    "ttl",
  ] as const) {
    if (options[field] === undefined || ALGORITHMS[algorithm].takes.includes(field)) continue;
    const option = pathTo(path, field);
    const takers = ALGORITHM_NAMES.filter((name) => ALGORITHMS[name].takes.includes(field)).join(", ");
    const message = `${option} means nothing to ${algorithm}. Remove it, or set algorithm to one of: ${takers}.`;
    throw new ConfigError("CONFLICTING_OPTIONS", option, options[field], message);
  }
}

/** The shortest exact spelling, such as "90s" or "1h". */
export function spellWindow(window: Window): string {
  if (typeof window === "string") return window;
  const units = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
  const [unit, size] = Object.entries(units).find(([, size]) => window % size === 0) ?? ["ms", 1];
  return `${window / size}${unit}`;
}
