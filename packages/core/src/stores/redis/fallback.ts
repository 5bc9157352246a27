import { Operation, Verdict } from "../../kernel/types.ts";
import { refuses, type Store } from "../store.ts";
import type { Order } from "./wire.ts";

const UNAVAILABLE_RETRY_MS = 1000;

/** A reset or a block that did not reach Redis, so other servers have not seen it. */
export class StoreError extends Error {
  override readonly name = "StoreError";
  readonly code = "STORE_UNAVAILABLE";
}

/** Answers an order without Redis, as each rule's `onStoreError` says. `local` holds this process's counters. */
export function answerLocally(
  local: Store,
  { operation, checks }: Order,
  cause: Error,
): Promise<void> | undefined {
  for (const check of checks) check.degraded = true;
  // A lost refund leaves a charge to age out, and a lost renewal is tried again.
  if (operation === Operation.Adjust || operation === Operation.Renew) return;
  if (operation === Operation.Reset || operation === Operation.Block) {
    local.run(operation, checks);
    const message = `Redis is unavailable (${cause.message}), so this took effect in this process only. Try again.`;
    return Promise.reject(new StoreError(message, { cause }));
  }

  for (const check of checks) {
    const policy = check.quota.onStoreError;
    check.chargedBy = policy === "local" ? local : null;
    if (policy === "closed") {
      check.verdict = Verdict.Unavailable;
      check.waitMs = UNAVAILABLE_RETRY_MS;
    }
  }
  const counted = checks.filter(({ chargedBy }) => chargedBy === local);
  return local.run(checks.some(refuses) ? Operation.Peek : operation, counted);
}
