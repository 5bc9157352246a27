import type { Check } from "../../stores/contract.ts";

/** One rule's counter for one key, as those who wait for it know it. */
export const counterId = (ruleName: string, key: string): string => `${ruleName}\n${key}`;

/** The counters that can make these checks wait. */
export function counterIds(checks: readonly Check[]): string[] {
  return checks.filter(({ quota }) => !quota.shadow).map(({ quota, key }) => counterId(quota.name, key));
}
