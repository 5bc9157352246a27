import { z } from "zod";

export function wholeNumber(label: string, min: number, max: number) {
  const error = `${label} needs a whole number from ${min} to ${max.toLocaleString("en-US")}.`;
  return z.int({ error }).min(min, { error }).max(max, { error });
}

export function oneOf<const Choices extends readonly string[]>(label: string, choices: Choices) {
  return z.enum(choices, { error: `${label} needs one of: ${choices.join(", ")}.` });
}
