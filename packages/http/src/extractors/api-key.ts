import { ConfigError, checkFields, invalid } from "@spillway/core/internal";
import { readHeaderName } from "../header-name.ts";
import { keyFrom, Source } from "../keys/key.ts";
import { type MaybePromise, run, type Steps } from "../maybe-promise.ts";
import type { RequestView } from "../request-view.ts";
import type { KeyReader, KeyValue } from "./extractor.ts";

type Verify<Req> = (key: string, request: Req) => MaybePromise<KeyValue | false>;

const USUAL_HEADERS: readonly string[] = ["x-api-key", "authorization"];

export interface ApiKeyOptions<Req> {
  /**
   * Gives the id of the key's account, or nothing for a made-up key, which then counts as anonymous. All of an
   * account's keys share its quota. `false` says that earlier middleware has turned away every made-up key,
   * and needs `header` or `query`.
   */
  verify: Verify<Req> | false;
  /**
   * The one header that holds the key.
   * @defaultValue `X-API-Key`, else the credential in `Authorization`
   */
  header?: string;
  /**
   * A query parameter that holds the key when no header does.
   * @defaultValue none
   */
  query?: string;
}

export function apiKeyReader<Req>(options: ApiKeyOptions<Req>): KeyReader<Req> {
  // The value is left out of the error: it could be a key.
  if (typeof options?.verify !== "function" && options?.verify !== false) {
    const message =
      "apiKey needs verify, or every made-up key would get a fresh quota. Write apiKey({ verify: (key) => " +
      "accountId }), or verify: false if earlier middleware has checked the key.";
    throw new ConfigError("INVALID_KEY", "apiKey.verify", undefined, message);
  }
  checkFields("apiKey", options, ["verify", "header", "query"]);
  const { verify, query } = options;
  const header = options.header === undefined ? undefined : readHeaderName("apiKey.header", options.header);
  if (query !== undefined && (typeof query !== "string" || !query)) {
    throw invalid("INVALID_OPTION", "apiKey.query", query, "the name of a query parameter");
  }
  if (verify) return verifying(verify, header, query);
  if (header === undefined && query === undefined) {
    const message =
      "apiKey({ verify: false }) needs the one place where your app has checked the key, or a caller could get a " +
      'fresh quota by adding a made-up key elsewhere. Add header: "x-api-key", header: "authorization", or query.';
    throw new ConfigError("INVALID_KEY", "apiKey.header", undefined, message);
  }
  return trusting(header, query);
}

/** Tries each key that was sent, so that a made-up one cannot hide the one that the app accepts. */
function verifying<Req>(
  verify: Verify<Req>,
  header: string | undefined,
  query: string | undefined,
): KeyReader<Req> {
  const headers = header === undefined ? USUAL_HEADERS : [header];

  function* firstAccount(view: RequestView<Req>): Steps<string | undefined> {
    for (const credential of credentialsOf(view, headers, query)) {
      const key = keyFrom(Source.Account, yield view.verify(verify, credential));
      if (key === undefined) continue;
      view.config.display.inspect(Source.Account, key, credential);
      return key;
    }
    return undefined;
  }

  return {
    read: (view) => run(firstAccount(view)),
    parse: (typed) => keyFrom(Source.Account, typed),
    shared: false,
  };
}

function trusting<Req>(header: string | undefined, query: string | undefined): KeyReader<Req> {
  const headers = header === undefined ? [] : [header];
  return {
    read(view) {
      const [first, second = first] = credentialsOf(view, headers, query);
      // Of two, there is no telling which one the app has checked.
      return first === second ? keyFrom(Source.Credential, first) : undefined;
    },
    parse: (typed) => keyFrom(Source.Credential, typed),
    shared: false,
  };
}

/** The keys that a request holds in these places, in order. */
export function credentialsOf<Req>(
  view: RequestView<Req>,
  headers: readonly string[] = USUAL_HEADERS,
  query?: string,
): string[] {
  const found: string[] = [];
  for (const name of headers) {
    const value = view.header(name);
    // Without its scheme, so that "Bearer" and "bearer" are not two callers.
    if (value) found.push(name === "authorization" ? value.replace(/^\S+\s+/, "") : value);
  }
  const values = query === undefined ? [] : view.query().getAll(query);
  // Of several, the app might check one while another is counted.
  if (values.length === 1 && values[0]) found.push(values[0]);
  return found;
}
