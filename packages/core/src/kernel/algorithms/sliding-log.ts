import { type LogAlgorithm, logAlgorithm } from "../log/algorithm.ts";
import { append, takeFrom } from "../log/tree.ts";

/** The exact log. Each millisecond's charges have an entry of their own, so it can grow as long as the limit. */
export function slidingLog(): LogAlgorithm {
  return logAlgorithm(append, takeFrom);
}
