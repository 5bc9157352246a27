import type { Eventually } from "../eventually.ts";
import type { Visit } from "../guard/visit.ts";
import type { Pattern } from "../matching/pattern.ts";

/** Registered, since an extractor from the CommonJS build can be given to the ES module build. */
export const READER = Symbol.for("spillway.extractor");

/** Says whom a request is counted against. Make one with `ip`, `apiKey`, `user`, `route`, `header` or `everyone`. */
export interface Extractor<Req> {
  readonly [READER]: KeyReader<Req>;
}

/** A key as a person knows it: an address, an id, or a list of those for a combined key. */
export type TypedKey = string | number | readonly (string | number)[];

export interface KeyReader<Req> {
  /** The request's key, or undefined if it is missing. `matched` is the rule's pattern that let it in. */
  read(visit: Visit<Req>, matched: Pattern | undefined): Eventually<string | undefined>;
  /** The key that a person means, or undefined if this source gives none like it. */
  parse(typed: TypedKey, addresses: { keyOf(typed: string): string | undefined }): string | undefined;
  /** Whether all callers get the same key. */
  shared: boolean;
}
