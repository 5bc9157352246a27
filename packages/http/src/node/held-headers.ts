// A framework that passes all of its headers to `writeHead` is on Node's fast path, which one `setHeader` ends.
// So on such a framework the limit's headers wait here, and join that call.
import type { ServerResponse } from "node:http";

/** Registered, so that middlewares from the CommonJS and the ES module build stack. */
const HELD: unique symbol = Symbol.for("spillway.heldHeaders");

interface Held {
  readonly headers: Record<string, unknown>;
  readonly writeHead: (...parts: never[]) => ServerResponse;
}

type Holder = ServerResponse & { [HELD]?: Held };

/** As `setHeader`, for a `name` in lower case, but `getHeader` may not show it. */
export function holdHeader(response: Holder, name: string, value: string): void {
  const held = response[HELD] ?? startHolding(response);
  if (held) held.headers[name] = value;
  else response.setHeader(name, value);
}

function startHolding(response: Holder): Held | undefined {
  if (hasOwnHeaders(response)) return undefined;
  response[HELD] = { headers: {}, writeHead: response.writeHead };
  response.writeHead = writeHeadWithHeld;
  return response[HELD];
}

function writeHeadWithHeld(this: Holder, status: number, ...rest: unknown[]): ServerResponse {
  const { headers, writeHead } = this[HELD] as Held;
  const joined = hasOwnHeaders(this) ? undefined : join(headers, rest[0]);
  if (joined) return Reflect.apply(writeHead, this, [status, joined]);
  // What has been set since wins, as it would have over `setHeader`.
  for (const name in headers) if (!this.hasHeader(name)) this.setHeader(name, headers[name] as string);
  return Reflect.apply(writeHead, this, [status, ...rest]);
}

/** Undefined unless `given` is an object of headers, none of which is held. */
function join(held: Held["headers"], given: unknown): object | undefined {
  if (typeof given !== "object" || given === null || Array.isArray(given)) return undefined;
  for (const name in given) if (name.toLowerCase() in held) return undefined;
  // Not a spread, after which V8 makes a new hidden class for each header that is added.
  return Object.assign({}, held, given);
}

function hasOwnHeaders(response: ServerResponse): boolean {
  return response.getHeaderNames().length > 0;
}
