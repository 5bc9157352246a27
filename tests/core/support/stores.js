import { createClock } from "@spillway/testkit";
import { createLimiter, memoryStore } from "spillway";

export const STORES = ["memory"];

/** Gives `open(type, options, startMs?)`: a limiter on an empty store of that type, with its clock. */
export function useStores() {
  return function open(type, options, startMs) {
    const clock = createClock(startMs);
    const store = memoryStore({ now: clock.now });
    return { clock, store, limiter: createLimiter({ ...options, store }) };
  };
}
