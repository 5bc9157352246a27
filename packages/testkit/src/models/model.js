import { METERS } from "./meters.js";

/** The first of 0, 1, 2, ... that passes. Waits are searched for, so they share no formula with the product. */
function firstThat(passes) {
  let [low, high] = [0n, 1n];
  while (!passes(high)) high *= 2n;
  while (low < high) {
    const middle = (low + high) / 2n;
    if (passes(middle)) high = middle;
    else low = middle + 1n;
  }
  return low;
}

/**
 * What one rule should answer to one caller, on a clock that never steps back. The rule's `limit` is
 * at least 1, and its `window` and `maxDelay` are milliseconds.
 */
export function createModel(rule) {
  const exact = Object.entries(rule).map(([name, value]) => [
    name,
    typeof value === "number" ? BigInt(value) : value,
  ]);
  const meter = METERS[rule.algorithm](Object.fromEntries(exact));

  function decide(now, cost, spend) {
    const tooCostly = cost > meter.capacity;
    const allowed = cost === 0n || (!tooCostly && meter.fits(now, cost));
    const charged = allowed && spend && cost > 0n;
    const delay = charged ? meter.delay(now, cost) : 0n;
    const refund = charged ? meter.charge(now, cost) : undefined;
    const used = meter.used(now);
    const refusal = () =>
      tooCostly
        ? { reason: "too-costly", retryAfterMs: Infinity }
        : { reason: "limited", retryAfterMs: Number(firstThat((ms) => meter.fits(now + ms, cost))) };
    const figures = {
      allowed,
      ...(allowed ? { reason: undefined, retryAfterMs: 0 } : refusal()),
      limit: Number(meter.capacity),
      used: Number(used),
      remaining: Math.max(0, Number(meter.capacity - used)),
      resetMs: Number(firstThat((ms) => meter.used(now + ms) === 0n)),
      delayMs: Number(delay),
    };

    let open = allowed && spend;
    function settle(nowMs, actualCost) {
      const difference = BigInt(actualCost) - cost;
      if (open && difference > 0n) meter.charge(BigInt(nowMs), difference);
      if (open && difference < 0n) refund(BigInt(nowMs), -difference);
      open = false;
    }
    return { figures, settle };
  }

  return {
    /** Gives `{ figures, settle(nowMs, actualCost) }`. */
    consume: (nowMs, cost) => decide(BigInt(nowMs), BigInt(cost), true),
    peek: (nowMs, cost) => decide(BigInt(nowMs), BigInt(cost), false),
  };
}
