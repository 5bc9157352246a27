import type { Clients } from "../address/clients.ts";
import type { Id } from "../keys/ids.ts";
import type { TypedKey } from "../keys/key.ts";
import type { Pattern } from "../matching/pattern.ts";
import type { MaybePromise } from "../maybe-promise.ts";
import type { RequestFunction, RequestView } from "../request-view.ts";

/** Registered, since an extractor from the CommonJS build can be given to the ES module build. */
export const READER: unique symbol = Symbol.for("spillway.extractor");

/** Says whom a request is counted against. Make one with `ip`, `apiKey`, `user`, `route`, `header` or `everyone`. */
export interface Extractor<Req> {
  readonly [READER]: KeyReader<Req>;
}

/** An id, or a list of two or more, is a key. Anything else, and `""`, is a missing key. */
export type KeyValue = Id | readonly (Id | null | undefined)[] | null | undefined;
export type KeyFunction<Req> = RequestFunction<Req, KeyValue>;

export interface KeyReader<Req> {
  /** The request's key, or undefined if it is missing. `matched` is the rule's pattern that let it in. */
  read(view: RequestView<Req>, matched: Pattern | undefined): MaybePromise<string | undefined>;
  /** The key that a person means, or undefined if this source gives none like it. */
  parse(typed: TypedKey, clients: Clients<Req>): string | undefined;
  /** Whether all callers get the same key. */
  shared: boolean;
  /** Whether it needs the user that authentication leaves on the request. */
  needsUser?: "surely" | "probably";
  /** Whether it needs the route's pattern. */
  needsRoute?: boolean;
}
