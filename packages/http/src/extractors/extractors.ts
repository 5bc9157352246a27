import { ConfigError, readFunction } from "@spillway/core/internal";
import { readHeaderName } from "../header-name.ts";
import { idText } from "../keys/ids.ts";
import { keyFrom, Source, toKey } from "../keys/key.ts";
import { type Pattern, withoutTrailingSlash } from "../matching/pattern.ts";
import { andThen } from "../maybe-promise.ts";
import type { RequestView } from "../request-view.ts";
import { type ApiKeyOptions, apiKeyReader, credentialsOf } from "./api-key.ts";
import { type Extractor, type KeyFunction, type KeyReader, READER } from "./extractor.ts";
import { functionReader, keyOfId } from "./id-key.ts";

export interface Extractors<Req> {
  /** The client's address. Ports and zones are dropped, and an IPv6 network counts as one client. */
  ip(): Extractor<Req>;
  /** The account that the request's API key belongs to. */
  apiKey(options: ApiKeyOptions<Req>): Extractor<Req>;
  /**
   * The signed-in user: `id`, `sub` or `_id` of `req.user`, `ctx.state.user` or `request.user`, or what your function
   * gives. Unlike a plain function's key, it is shown whole in events and stats.
   */
  user(idOf?: KeyFunction<Req>): Extractor<Req>;
  /** The method and the route's pattern, such as `GET /users/:id`. All callers share it unless it is combined. */
  route(): Extractor<Req>;
  /** A header's value, such as a tenant. Use one that your gateway sets or your app has checked. */
  header(name: string): Extractor<Req>;
  /** One counter for all callers. */
  everyone(): Extractor<Req>;
}

const EVERYONE = toKey(Source.Everyone, "*");

// biome-ignore lint/suspicious/noExplicitAny: an extractor that calls no function of the user's fits any request
type ForAnyRequest = Extractors<any>;

/** Each adapter exports `apiKey` and `user` with its own request type, as they take functions of it. */
export const extractors: ForAnyRequest = {
  ip: () =>
    wrap({
      read: (view) => view.addressKey(),
      parse: (typed, clients) => (typeof typed === "string" ? clients.keyOf(typed) : undefined),
      shared: false,
    }),

  apiKey: (options) => wrap(apiKeyReader(options)),

  user(idOf) {
    if (idOf === undefined) {
      return wrap({
        read: (view) => keyFrom(Source.User, signedInId(view)),
        parse: (typed) => keyFrom(Source.User, typed),
        shared: false,
        needsUser: "surely",
      });
    }
    const reader = functionReader(Source.User, readFunction("user", idOf));
    return wrap({
      ...reader,
      read: (view) =>
        andThen(reader.read(view, undefined), (key) => {
          if (key)
            for (const sent of credentialsOf(view)) view.config.display.inspect(Source.User, key, sent);
          return key;
        }),
    });
  },

  route: () =>
    wrap({
      read: readRoute,
      needsRoute: true,
      parse(typed) {
        const parts = /^([a-z-]+) +([/*].*)$/i.exec(String(typed).trim());
        return parts ? routeKey(parts[1].toUpperCase(), parts[2]) : undefined;
      },
      shared: true,
    }),

  header(name) {
    const field = readHeaderName("header", name);
    const source = `${Source.Header} ${field}`;
    return wrap({
      read: (view) => keyOfId(source, view.header(field), view.config.clients),
      parse: (typed, clients) => keyOfId(source, typed, clients),
      shared: false,
    });
  },

  everyone: () =>
    wrap({ read: () => EVERYONE, parse: (typed) => (typed === "*" ? EVERYONE : undefined), shared: true }),
};

export const ip: ForAnyRequest["ip"] = extractors.ip;
export const route: ForAnyRequest["route"] = extractors.route;
export const header: ForAnyRequest["header"] = extractors.header;
export const everyone: ForAnyRequest["everyone"] = extractors.everyone;

function wrap<Req>(reader: KeyReader<Req>): Extractor<Req> {
  return { [READER]: reader };
}

export function signedInId<Req>({ host, request }: RequestView<Req>): string | undefined {
  const user = host.user(request) as { id?: unknown; sub?: unknown; _id?: unknown } | null | undefined;
  return idText(user?.id) ?? idText(user?.sub) ?? idText(user?._id);
}

function readRoute(view: RequestView<unknown>, matched: Pattern | undefined): string {
  // A usage page asks about the rule's route, not its own.
  if (view.peeking && matched) return routeKey(matched.method ?? "GET", matched.path);
  const pattern = view.host.routePattern(view.request) ?? matched?.path;
  // The two methods differ for a request that asks to be taken for another.
  if (pattern !== undefined) return routeKey(matched?.method ?? view.method, pattern);
  const message =
    "route() needs the route's pattern, which the framework does not know this early. " +
    'Put the middleware on the route itself, or give the rule a match such as "GET /users/:id".';
  throw new ConfigError("UNKNOWN_ROUTE", "key", "route()", message);
}

function routeKey(method: string, pattern: string): string {
  return toKey(Source.Route, `${method === "HEAD" ? "GET" : method} ${withoutTrailingSlash(pattern)}`);
}
