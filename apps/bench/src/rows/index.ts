import type { Row } from "../harness/row.ts";
import { CLUSTER, DECISION_TARGETS } from "./versus.ts";

/** The sections of docs/benchmarks.md. A row's name starts with its section's. */
export const SECTIONS: Record<string, Row[]> = {
  targets: [...DECISION_TARGETS],
  fleet: [CLUSTER],
};

export const ROWS: Row[] = Object.values(SECTIONS).flat();
