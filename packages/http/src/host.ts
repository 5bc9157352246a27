// All that this package knows of a framework or a runtime. An adapter describes one, and does nothing else.
import type { RequestDecision } from "./request-decision.ts";

/** Whether this hop is a trusted proxy. Hop 0 is the peer; `hops` runs from there up to this one. */
export type Trust = (address: string, hop: number, hops: readonly string[]) => boolean;

/** The peer of a connection that closed before its address could be read. */
export const LOST_ADDRESS = "unknown";

/** `Req` and `Res` are the host's own objects, which users' functions are given. */
export interface Host<Req, Res = unknown> extends RequestReader<Req>, ResponseWriter<Res>, Signals<Req, Res> {
  /** Whether another step of the same request waits at the overload gate, as for a GraphQL resolver's call. */
  leavesTurnToAnother?(response: Res): boolean;
}

export interface RequestReader<Req> {
  /** In upper case. */
  method(request: Req): string;
  /** `name` is in lower case. Several lines of one header are joined by commas. */
  header(request: Req, name: string): string | undefined;
  hasBody(request: Req): boolean;
  /** The path and query as the client sent them, then as they stand after any rewrite or mount. */
  targets(request: Req): string[];
  /** Undefined until the request has been routed. */
  routePattern(request: Req): string | undefined;
  /** Whether the request has been routed to a handler that takes other methods too. */
  sharesRoute?(request: Req): boolean;
  /** Later middleware has given the request another method. What the listener throws stops the request. */
  onMethodChange?(request: Req, listener: (method: string) => void): void;
  /** Where the framework's authentication libraries leave the user. */
  user(request: Req): unknown;
  /** The body and the query, where the framework has parsed them. A list from there is never taken for a key. */
  parsedInput?(request: Req): unknown[];
  /** For a framework that parses anew at each reading: keeps `parsedInput` the same until the result is called. */
  holdInput?(request: Req): (() => void) | undefined;
  /** The address at the other end of the connection, `LOST_ADDRESS`, or undefined if the host has none to give. */
  peer(request: Req): string | undefined;
  /** An object that lasts as long as the connection, so that its peer is read only once. */
  connection?(request: Req): object | undefined;
  /** The proxies that the app trusts. Asked only of forwarded requests, and the same function each time. */
  trust?(request: Req): Trust;
  /** The client's address, if the app has put one of its own in place of the framework's. */
  ownAddress?(request: Req): unknown;
  /** The app's own choice of forwarding header, in lower case. */
  ipHeader?(request: Req): string | undefined;
  /** What the handler reads as `rateLimit`. Stacked middlewares find each other through it. */
  getDecision(request: Req): unknown;
  setDecision(request: Req, decision: RequestDecision): void;
}

export interface ResponseWriter<Res> {
  /** Whether the status and headers have gone out. */
  hasBegun(response: Res): boolean;
  setHeader(response: Res, name: string, value: string): void;
  /** For a framework whose error handling goes by the status that is set. */
  status?(response: Res): number;
  /** Called only for a request that will not reach its handler. */
  setStatus(response: Res, status: number): void;
  send(response: Res, body: string): void;
}

/**
 * What happens to a request once it has been let through. Only some rules listen, so a host should watch nothing
 * until it is asked. Each listener is called at most once. For `onEnd` and `onLeave`, that is at once if it has
 * already happened.
 */
export interface Signals<Req, Res> {
  /** The response begins: its status and headers are about to go out. */
  onBegin(request: Req, response: Res, listener: (head: ResponseHead) => void): void;
  /**
   * The work has ended: the app has finished its response, or a response that has begun has lost its client. A
   * client that leaves before any response does not end it, as the handler runs on. `sent` is undefined if the
   * client left first.
   */
  onEnd(request: Req, response: Res, listener: (sent: SentResponse | undefined) => void): void;
  /** As `onEnd`, for a host that knows the status sooner, such as that of an upgrade whose socket stays open. */
  onAnswer?(request: Req, response: Res, listener: (sent: SentResponse | undefined) => void): void;
  /** The client has left before the work ended. */
  onLeave(request: Req, response: Res, listener: () => void): void;
  hasLeft(request: Req, response: Res): boolean;
  /** The work has waited `ms` for a client that neither sends the rest of its request nor reads the response. */
  onStall?(request: Req, response: Res, ms: number, listener: () => void): void;
}

export interface HeaderSink {
  setHeader(name: string, value: string): unknown;
}

export interface ResponseHead extends HeaderSink {
  readonly status: number;
  /** `name` is in lower case. */
  header(name: string): string | undefined;
}

export interface SentResponse {
  readonly status: number;
  /** Infinity if the host cannot tell. */
  readonly bodyLength: number;
}
