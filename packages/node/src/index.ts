import type { IncomingMessage, ServerResponse } from "node:http";
import type { Http2ServerRequest, Http2ServerResponse } from "node:http2";
import type { Duplex } from "node:stream";
import { checkObject, readFunction, warnOfFailure } from "@spillway/core/internal";
import {
  checkIsOptions,
  checkNeedsNoRouter,
  type Extractors,
  extractors,
  Guard,
  type HttpLimiter,
  type HttpRuleOptions,
  type RequestDecision,
  type Respond,
  type RulesOrOverload,
  SHARED_FIELDS,
  type SharedOptions,
  wrongHost,
} from "@spillway/http/internal";
import { node } from "./host.ts";
import { Upgrade } from "./upgrade.ts";

export * from "@spillway/http";
export type { RequestDecision };

export const apiKey: Extractors<IncomingMessage>["apiKey"] = extractors.apiKey;
export const user: Extractors<IncomingMessage>["user"] = extractors.user;

declare module "http" {
  interface IncomingMessage {
    /** The decision of the rate limits that this request has passed. */
    rateLimit: RequestDecision;
  }
}

declare module "http2" {
  interface Http2ServerRequest {
    /** The decision of the rate limits that this request has passed. */
    rateLimit: RequestDecision;
  }
}

type AnyRequest = IncomingMessage | Http2ServerRequest;
type AnyResponse = ServerResponse | Http2ServerResponse;

/** One rule. `Req` is for a policy that several frameworks share. */
export type RateLimitRule<Req = IncomingMessage> = HttpRuleOptions<Req>;
export type RateLimiter = HttpLimiter<IncomingMessage>;

export type RateLimitOptions = RulesOrOverload<IncomingMessage> &
  SharedOptions<IncomingMessage> & {
    /**
     * Sends the refusal. The status and headers are already set.
     * @defaultValue an `application/problem+json` body
     */
    respond?: Respond<IncomingMessage, ServerResponse>;
  };

export interface RateLimitMiddleware {
  (req: AnyRequest, res: AnyResponse, next: (error?: unknown) => void): void;
  /** Gives a request listener that calls `handler` only for requests within the limit. */
  wrap<Req extends AnyRequest = IncomingMessage, Res extends AnyResponse = ServerResponse>(
    // An Express app has several signatures, and the wrong one would be inferred.
    handler: NoInfer<Listener<Req, Res>>,
  ): Listener<Req, Res>;
  wrap<Req extends AnyRequest, Res extends AnyResponse>(handler: Listener<Req, Res>): Listener<Req, Res>;
  /** The same for an "upgrade" listener. A concurrency slot is held for as long as the socket is open. */
  wrapUpgrade(handler: UpgradeListener): UpgradeListener;
  /** Events, stats, and the tools to look up, reset or block a caller. */
  limiter: RateLimiter;
}

type Listener<Req, Res> = (req: Req, res: Res) => void;
type UpgradeListener = (req: IncomingMessage, socket: Duplex, head: Buffer) => void;

const USAGE = "createServer(rateLimit({ limit, window }).wrap(handler))";

/**
 * Rate limiting for Node's own servers, for Connect, and for anything else that has `(req, res)`.
 * @example
 * createServer(rateLimit({ limit: 100, window: "1m" }).wrap(handler));
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  checkIsOptions("node", options, USAGE);
  checkObject("", options);
  const guard = new Guard(node, options);
  const policy = guard.addRules(options, SHARED_FIELDS);
  checkNeedsNoRouter(policy, guard.limiter);
  let hasFailed = false;

  /** Calls `go` if the request may go on, and `fail` if a user's function throws. */
  function admit(req: AnyRequest, res: AnyResponse, go: () => unknown, fail: (error: unknown) => void) {
    if (!req?.httpVersion || !res?.setHeader) throw wrongHost("node", req, USAGE);
    let admitted: boolean | Promise<boolean>;
    try {
      admitted = guard.admit(policy, req as IncomingMessage, res as ServerResponse);
    } catch (error) {
      return fail(error);
    }
    if (admitted === true) return go();
    return admitted ? admitted.then((goOn) => (goOn ? go() : undefined), fail) : undefined;
  }

  /** With no framework there is no error handler. A request could fail at will, so only the first is reported. */
  function answerFailure(res: AnyResponse, error: unknown): void {
    if (!hasFailed) warnOfFailure("LIMIT_FAILED", "A rate limit failed, so the request got a 500.", error);
    hasFailed = true;
    if (!res.headersSent) res.statusCode = 500;
    res.end();
  }

  function rateLimit(req: AnyRequest, res: AnyResponse, next: (error?: unknown) => void): void {
    if (typeof next !== "function") throw wrongHost("node", req, USAGE);
    admit(req, res, next, next);
  }

  return Object.assign(rateLimit, {
    limiter: guard.limiter,

    wrap<Req extends AnyRequest, Res extends AnyResponse>(handler: Listener<Req, Res>) {
      readFunction("handler", handler);
      return function limited(this: unknown, req: Req, res: Res, ...rest: unknown[]) {
        const go = () => Reflect.apply(handler, this, [req, res, ...rest]);
        return admit(req, res, go, (error) => answerFailure(res, error));
      };
    },

    wrapUpgrade(handler: UpgradeListener): UpgradeListener {
      readFunction("handler", handler);
      return function limited(this: unknown, req, socket, head) {
        const upgrade = new Upgrade(req, socket);
        const go = (): void => {
          upgrade.accept();
          return handler.call(this, req, socket, head);
        };
        return admit(req, upgrade.response, go, (error) => answerFailure(upgrade.response, error));
      };
    },
  });
}
