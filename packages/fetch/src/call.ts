import { type RequestDecision, WebExchange, type WebReply } from "@spillway/http/internal";

/** Registered, so that limits from the CommonJS and the ES module build stack. */
const CALL = Symbol.for("spillway.call");

/** One call of a wrapped handler. The limits that are wrapped around it all share it. */
export class Call extends WebExchange implements WebReply {
  /** The outermost wrapper, which puts the headers on the response. */
  readonly owner: unknown;
  /** The handler's other arguments. */
  readonly rest: unknown[];
  decision: RequestDecision | undefined;
  status = 0;
  refusal: Response | undefined;

  constructor(request: Request, rest: unknown[], owner: unknown) {
    super(request);
    this.owner = owner;
    this.rest = rest;
    Reflect.set(request, CALL, this);
  }
}

export function callOf(request: Request): Call | undefined {
  return Reflect.get(request, CALL);
}

/** Joins the call of an outer wrapper. Tests send one `Request` again and again, and each time is a new call. */
export function enter(request: Request, rest: unknown[], wrapper: unknown): Call {
  const outer = callOf(request);
  return outer && outer.owner !== wrapper && !outer.answered.happened
    ? outer
    : new Call(request, rest, wrapper);
}

/** SvelteKit, React Router and Next.js throw their redirects and refusals, and `countIf` has to see those. */
export function statusOfThrown(error: unknown): number {
  const { status, digest } = Object(error);
  if (typeof status === "number") return status;
  return Number(/^NEXT_.*;(\d{3});?$/.exec(String(digest))?.[1] ?? 500);
}
