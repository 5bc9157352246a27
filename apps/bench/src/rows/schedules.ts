import type { Schedule } from "../harness/row.ts";

/** For work that has a length of its own. */
export const repeated = (rounds: number): Schedule => ({ processes: 1, rounds, turns: 1, turnMs: 0 });
