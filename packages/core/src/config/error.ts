import { inspect } from "node:util";

/** A bad or unknown option. It is thrown at start-up, and its message holds the fix. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  /** Such as `INVALID_LIMIT`. The manual's reference lists them all. */
  readonly code: string;
  /** The path of the option, such as `rules[1].window`. */
  readonly option: string;
  readonly value: unknown;

  constructor(code: string, option: string, value: unknown, message: string) {
    super(message);
    this.code = code;
    this.option = option;
    this.value = value;
  }
}

export function show(value: unknown): string {
  return inspect(value, { depth: 0, maxStringLength: 80, breakLength: Infinity });
}

/** The usual form: what the option needs, what it was, and how to put it right. */
export function invalid(code: string, option: string, value: unknown, needs: string, fix = ""): ConfigError {
  const message = `${option} needs ${needs}, but was ${show(value)}. ${fix}`.trimEnd();
  return new ConfigError(code, option, value, message);
}
