import type { Request } from "express";

/**
 * Has V8 keep the properties of the request and of its response in dictionaries, which it does for an object that loses one.
 *
 * Express swaps the prototype of each, and from then on V8 makes a new hidden class for every property that is
 * added, such as `rateLimit`. No two requests share one, so each first read of a property misses every cache. A
 * dictionary needs no new class, and saves most of what a limit would add to a request.
 */
export function useDictionary(req: Request): void {
  const { res } = req;
  if (!res) return;
  if (Reflect.deleteProperty(req, "res")) req.res = res;
  if (res.req === req && Reflect.deleteProperty(res, "req")) res.req = req;
}
