import type { RequestReader } from "../host.ts";
import { writeHeaders } from "./headers.ts";
import { contextOf } from "./request-outcome.ts";

/** Registered, so that the CommonJS and the ES module build do not both wrap a method. */
const KEEPS_HEADERS = Symbol.for("spillway.keepsHeaders");

type Method = ((...parts: unknown[]) => unknown) & { [KEEPS_HEADERS]?: true };

/**
 * Some methods of a framework drop the headers set so far, such as Koa's `ctx.onerror`. This gives a function to call
 * with each request's `ctx` or `reply`. It wraps the method, so that the headers are written again as the response
 * begins. `requestOf` gives nothing for a call that drops none.
 */
export function keepingHeaders<Req, Target extends object>(
  host: RequestReader<Req>,
  name: keyof Target & string,
  requestOf: (target: Target, argument: unknown) => Req | undefined,
): (target: Target) => void {
  function wrap(target: Target, method: Method): void {
    function keepHeaders(this: Target, ...parts: unknown[]): unknown {
      const request = requestOf(this, parts[0]);
      if (request) writeAgain(host, request);
      return method.apply(this, parts);
    }
    // The prototype is the app's own, so this is done once and costs later requests nothing.
    const holder = Object.hasOwn(target, name) ? target : Object.getPrototypeOf(target);
    holder[name] = Object.assign(keepHeaders, { [KEEPS_HEADERS]: true });
  }

  return (target) => {
    const method = target[name] as Method | undefined;
    if (method && !method[KEEPS_HEADERS]) wrap(target, method);
  };
}

function writeAgain<Req>(host: RequestReader<Req>, request: Req): void {
  const context = contextOf(host, request);
  if (!context || context.hasBegun()) return;
  context.host.onBegin(request, context.response, (head) => writeHeaders(context, head));
}
