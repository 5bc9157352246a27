import ms from "ms";
import { invalid } from "./error.ts";

/** Text such as `"500ms"`, `"1m"` or `"15 Minutes"`, or a number of milliseconds. */
export type Duration = string | number;

const MAX_DURATION_MS = 366 * 86_400_000;

export function readDuration(option: string, value: unknown, minMs = 1, code = "INVALID_DURATION"): number {
  const text = typeof value === "string" ? value.trim() : "";
  if (/^[\d.]+\s*M$/.test(text)) {
    const fix = `Write "${text.toLowerCase()}" for minutes. For months, write "30d", or window: "month".`;
    throw invalid(code, option, value, "a unit that cannot be misread", fix);
  }
  // Text such as "1.1s" comes out a hair off a whole number.
  const millis = text ? Number(ms(text as ms.StringValue)?.toFixed(3)) : value;
  if (!isWhole(millis, minMs, MAX_DURATION_MS)) {
    const needs = `a duration in whole milliseconds, from ${minMs} ms to 366 days`;
    throw invalid(code, option, value, needs, 'Write it as "500ms", "1m" or "30d".');
  }
  return millis;
}

/** As `readDuration`, where a small bare number is far more likely to be seconds than milliseconds. */
export function readLongDuration(
  option: string,
  value: unknown,
  minMs = 1,
  code = "INVALID_DURATION",
): number {
  const bare = typeof value === "string" || typeof value === "number" ? Number(value) : 0;
  if (bare > 0 && bare < 1000) {
    const fix = `A bare number is milliseconds. Write "${bare}s" or "${bare}ms".`;
    throw invalid(code, option, value, "a unit", fix);
  }
  return readDuration(option, value, minMs, code);
}

export function isWhole(value: unknown, min: number, max: number): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function readWhole(
  option: string,
  value: unknown,
  min: number,
  max: number,
  code = "INVALID_OPTION",
): number {
  if (isWhole(value, min, max)) return value;
  const fix = typeof value === "string" ? "Convert environment variables with Number()." : "";
  throw invalid(code, option, value, `a whole number from ${min} to ${max.toLocaleString("en-US")}`, fix);
}

export function readBoolean(option: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw invalid("INVALID_OPTION", option, value, "true or false");
  return value;
}

export function readFunction<Fn>(option: string, value: Fn): Fn {
  if (typeof value !== "function") throw invalid("INVALID_OPTION", option, value, "a function");
  return value;
}

/** Folds the ordinary spellings of a name: "Token Bucket", "token_bucket" and "tokenBucket" are the same. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

export function readChoice<Choice extends string>(
  option: string,
  value: unknown,
  choices: readonly Choice[],
  code = "INVALID_OPTION",
): Choice {
  const choice = choices.find((name) => typeof value === "string" && fold(name) === fold(value));
  if (choice) return choice;
  throw invalid(code, option, value, `one of ${choices.map((name) => `"${name}"`).join(", ")}`);
}

/** How many processes share the traffic. */
export function readInstances(value: unknown): number {
  return readWhole("instances", value, 1, 1_000_000);
}
