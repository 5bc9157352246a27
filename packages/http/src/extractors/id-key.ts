import { type Clients, X_FORWARDED_FOR } from "../address/clients.ts";
import { parseAddress } from "../address/parse.ts";
import { isPartOf } from "../keys/ids.ts";
import { keyFrom } from "../keys/key.ts";
import { andThen, isPending, type MaybePromise } from "../maybe-promise.ts";
import type { RequestView } from "../request-view.ts";
import type { KeyFunction, KeyReader } from "./extractor.ts";

/** Counts by the id that a user's function gives. */
export function functionReader<Req>(source: string, idOf: KeyFunction<Req>): KeyReader<Req> {
  const keyOf = (id: unknown, view: RequestView<Req>) =>
    keyOfId(source, withoutPort(id, view), view.config.clients);
  return {
    read: (view) => andThen(askForId(idOf, view), keyOf, view),
    parse: (typed, clients) => keyOfId(source, typed, clients),
    shared: false,
    // A guess, which only decides whether to look out for a user who is set too late.
    needsUser: /\.user\b/.test(String(idOf)) ? "probably" : undefined,
  };
}

/** The key for an id, or undefined if the value is none. An address is grouped as the client's own would be. */
export function keyOfId<Req>(source: string, value: unknown, clients: Clients<Req>): string | undefined {
  return keyFrom(
    source,
    Array.isArray(value) ? value.map((id) => group(id, clients)) : group(value, clients),
  );
}

function group<Req>(id: unknown, clients: Clients<Req>): unknown {
  return typeof id === "string" ? clients.groupIfAddress(id) : id;
}

/** Some proxies forward the client's port, and `req.ip` keeps it. An id from elsewhere may only look like that. */
function withoutPort<Req>(id: unknown, view: RequestView<Req>): unknown {
  if (typeof id !== "string" || !id.includes(":")) return id;
  const hops = view.header(X_FORWARDED_FOR)?.split(",") ?? [];
  return (hops.some((hop) => hop.trim() === id) && parseAddress(id)) || id;
}

/** Lists that were found in a request's input. Several rules can be given the same one. */
const sentLists = new WeakSet<unknown[]>();

function askForId<Req>(idOf: KeyFunction<Req>, view: RequestView<Req>): MaybePromise<unknown> {
  const letGo = view.host.holdInput?.(view.request);
  if (!letGo) return andThen(view.once(idOf), unlessSent, view);
  let id: MaybePromise<unknown>;
  try {
    id = andThen(view.once(idOf), unlessSent, view);
    return isPending(id) ? Promise.resolve(id).finally(letGo) : id;
  } finally {
    if (!isPending(id)) letGo();
  }
}

/** A caller who may send a list can vary it at will, and many a database takes it for "any of these". */
function unlessSent<Req>(id: unknown, { host, request }: RequestView<Req>): unknown {
  if (!Array.isArray(id)) return id;
  if (isPartOf(id, host.parsedInput?.(request) ?? [])) sentLists.add(id);
  return sentLists.has(id) ? undefined : id;
}
