import { ConfigError, invalid } from "./error.ts";
import { FOREIGN_OPTIONS } from "./foreign-options.ts";
import { fold } from "./values.ts";

/** Joins an option's name to the path of the object that holds it. */
export function pathTo(parent: string, field: string): string {
  return parent ? `${parent}.${field}` : field;
}

export function checkObject(path: string, value: unknown, firstField?: string): asserts value is object {
  // A Map has no fields to read, so it would pass for empty.
  if (typeof value !== "object" || value === null || Symbol.iterator in value) {
    throw invalid(
      "INVALID_OPTION",
      path || "options",
      value,
      "an object",
      firstField && `Write it as { ${firstField}: ... }.`,
    );
  }
}

/** Insists on an object with none but the known fields, since a misspelt one would silently do nothing. */
export function checkFields(path: string, options: unknown, known: readonly string[]): void {
  checkObject(path, options, known[0]);
  for (const field of Object.keys(options)) {
    if (known.includes(field)) continue;
    const value = Reflect.get(options, field);
    if (value === undefined) continue;
    const option = pathTo(path, field);
    const lookalike = known.find((name) => fold(name) === fold(field));
    const fix = lookalike ? `Write ${lookalike}.` : FOREIGN_OPTIONS.get(field);
    const message = `${option} is not an option here. ${fix ?? `The options are ${known.join(", ")}.`}`;
    throw new ConfigError("UNKNOWN_OPTION", option, value, message);
  }
}
