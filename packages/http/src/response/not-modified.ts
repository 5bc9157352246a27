import type { ResponseHead } from "../host.ts";
import type { RequestView } from "../request-view.ts";

export function isConditionalRead<Req>(view: RequestView<Req>): boolean {
  const isRead = view.method === "GET" || view.method === "HEAD";
  return isRead && Boolean(view.header("if-none-match") || view.header("if-modified-since"));
}

/**
 * Whether a 304 went to a client that really holds the current version. `If-None-Match: *` or a date in the
 * future gets a 304 for anything, so refunding those would let anyone run any handler for free.
 */
export function validatorMatched<Req>(view: RequestView<Req>, head: ResponseHead): boolean {
  const tags = view.header("if-none-match");
  if (!tags) {
    return (
      Date.parse(view.header("if-modified-since") ?? "") === Date.parse(head.header("last-modified") ?? "")
    );
  }
  const current = head.header("etag");
  // Nearly every client sends back the one tag that it was given.
  if (tags === current && tags.endsWith('"')) return true;
  const offered: string[] = tags.match(/(?:W\/)?"[^"]*"|[^\s,]+/g) ?? [];
  if (offered.includes("*")) return false;
  // No framework answers 304 to a tag without sending its own, so here the handler compared them itself.
  if (current === undefined) return offered.length > 0;
  return offered.map(opaque).includes(opaque(current));
}

function opaque(tag: string): string {
  return tag.startsWith("W/") ? tag.slice(2) : tag;
}
