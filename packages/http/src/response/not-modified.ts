import type { IncomingMessage, ServerResponse } from "node:http";

export function isConditionalRead({ method, headers }: IncomingMessage): boolean {
  return (
    (method === "GET" || method === "HEAD") &&
    Boolean(headers["if-none-match"] || headers["if-modified-since"])
  );
}

/**
 * Whether a 304 went to a client that really holds the current version. `If-None-Match: *` or a date in the
 * future gets a 304 for anything, so refunding those would let anyone run any handler for free.
 */
export function validatorMatched({ headers }: IncomingMessage, response: ServerResponse): boolean {
  const tags = headers["if-none-match"];
  if (!tags) {
    return (
      Date.parse(headers["if-modified-since"] ?? "") === Date.parse(`${response.getHeader("last-modified")}`)
    );
  }
  const offered: string[] = tags.match(/(?:W\/)?"[^"]*"|[^\s,]+/g) ?? [];
  if (offered.includes("*")) return false;
  const current = response.getHeader("etag");
  // No framework answers 304 to a tag without sending its own, so here the handler compared them itself.
  if (current === undefined) return offered.length > 0;
  return offered.map(opaque).includes(opaque(`${current}`));
}

function opaque(tag: string): string {
  return tag.startsWith("W/") ? tag.slice(2) : tag;
}
