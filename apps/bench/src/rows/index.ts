import type { Row } from "../harness/row.ts";
import { ADAPTER_TARGETS, LAYERS_IN_MEMORY } from "./adapters.ts";
import { FLEET } from "./fleet.ts";
import { GROWTH } from "./growth.ts";
import { DECISION_TARGETS } from "./versus.ts";
import { WIDTH } from "./width.ts";

/** The sections of docs/benchmarks.md. A row's name starts with its section's. */
export const SECTIONS: Record<string, Row[]> = {
  targets: [...DECISION_TARGETS, ...ADAPTER_TARGETS],
  fleet: FLEET,
  width: [...WIDTH, ...LAYERS_IN_MEMORY],
  growth: GROWTH,
};

export const ROWS: Row[] = Object.values(SECTIONS).flat();
