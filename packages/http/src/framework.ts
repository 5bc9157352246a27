import type { IncomingMessage, ServerResponse } from "node:http";
import type { Trust } from "./address/trust.ts";

/** All that this package needs to know of a framework. `Req` and `Res` are what users' functions are given. */
export interface Framework<Req, Res> {
  message(request: Req): IncomingMessage;
  rawResponse(response: Res): ServerResponse;
  /** The object whose `rateLimit` the handler reads. */
  state(request: Req): { rateLimit?: unknown };
  /** Where the framework's authentication libraries leave the user. */
  user(request: Req): unknown;
  /** The request target as the client sent it, then as it stands after any rewrite or mount. */
  targets(request: Req): string[];
  /** Undefined until the request has been routed. */
  routePattern(request: Req): string | undefined;
  /** The proxies that the app trusts. Asked only of forwarded requests, and the same function each time. */
  trust(request: Req): Trust;
  /** The app's own choice of forwarding header, in lower case. */
  ipHeader?(request: Req): string | undefined;
  setHeader(response: Res, name: string, value: string): void;
  setStatus(response: Res, status: number): void;
  send(response: Res, body: string): void;
}
