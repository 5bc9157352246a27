import type { Request } from "express";

/**
 * Has V8 keep the request's properties in a dictionary, which it does for an object that loses one.
 *
 * Express swaps each request's prototype, and from then on V8 makes a new hidden class for every property that is
 * added, such as `rateLimit`. No two requests share one, so each first read of a property misses every cache. A
 * dictionary needs no new class, and saves most of what a limit would add to a request.
 */
export function useDictionary(req: Request): void {
  const { res } = req;
  if (res && Reflect.deleteProperty(req, "res")) req.res = res;
}
