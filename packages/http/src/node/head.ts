import type { ServerResponse } from "node:http";
import type { ResponseHead } from "../host.ts";
import { onUpgradeAnswer } from "./upgrade.ts";

/** Its headers are not the response's, so they can be neither read nor set. */
const UPGRADE_HEAD: ResponseHead = { status: 101, header: () => undefined, setHeader() {} };

/** Calls back just before the status and headers go out. Node has no event for that. */
export function onHead(response: ServerResponse, listener: (head: ResponseHead) => void): void {
  const writeHead = response.writeHead as (...parts: unknown[]) => ServerResponse;
  let called = false;
  // Not written in place: V8 puts such a function in old space, from where it keeps the whole request alive.
  response.writeHead = tellAndWriteHead;
  onUpgradeAnswer(response.req, () => {
    if (!called && !response.headersSent) listener(UPGRADE_HEAD);
    called = true;
  });

  function tellAndWriteHead(status: number, ...rest: unknown[]): ServerResponse {
    if (called || response.headersSent) return writeHead.call(response, status, ...rest);
    called = true;
    // Headers that come with the call would win over the listener's, so they are set first.
    setHeadersIn(rest, response);
    listener({
      status,
      header: (name) => response.getHeader(name)?.toString(),
      setHeader: (name, value) => response.setHeader(name, value),
    });
    return writeHead.call(response, status, ...rest.filter((part) => typeof part === "string"));
  }
}

/** Sets those among `writeHead`'s arguments: an object, a list of pairs, or a flat list. A list may repeat a name. */
export function setHeadersIn(parts: unknown[], response: ServerResponse): void {
  const headers = parts.find((part) => typeof part === "object" && part !== null) ?? {};
  if (!Array.isArray(headers)) {
    for (const [name, value] of Object.entries(headers)) if (name) response.setHeader(name, value);
    return;
  }
  const flat: string[] = Array.isArray(headers[0]) ? headers.flat() : headers;
  for (let index = 0; index < flat.length; index += 2) response.removeHeader(flat[index]);
  for (let index = 0; index < flat.length; index += 2) response.appendHeader(flat[index], flat[index + 1]);
}
