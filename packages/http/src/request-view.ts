import { ConfigError } from "@spillway/core/internal";
import { type Client, type Clients, NO_ADDRESS, type Peer } from "./address/clients.ts";
import { LOST_ADDRESS, type RequestReader } from "./host.ts";
import type { KeyDisplay } from "./keys/display.ts";
import { methodsIn, OVERRIDE_FIELD, OVERRIDE_HEADERS } from "./matching/methods.ts";
import { pathVariants } from "./matching/path-variants.ts";
import type { MaybePromise } from "./maybe-promise.ts";

/** A user's function. It has a method's type, so that it may declare a narrower request, such as one with a body. */
export type RequestFunction<Req, Result> = { call(request: Req): MaybePromise<Result> }["call"];

const CREDENTIAL_HEADERS = ["authorization", "cookie", "x-api-key"];

interface Answer {
  readonly ask: unknown;
  readonly result: unknown;
  readonly earlier: Answer | undefined;
}

export interface ViewConfig<Req> {
  readonly host: RequestReader<Req>;
  readonly clients: Clients<Req>;
  readonly display: KeyDisplay;
}

/** A request as rules see it, whatever the host. Each fact is worked out when first needed, and only once. */
export class RequestView<Req, Config extends ViewConfig<Req> = ViewConfig<Req>> {
  readonly config: Config;
  readonly request: Req;
  readonly method: string;
  /** The request is only asked about, for a usage page. */
  readonly peeking: boolean;
  /** What each `verify` said of each API key. It is handed on to later middleware, since it costs a look-up. */
  verified: Map<unknown, Map<string, unknown>> | undefined;
  /** A rule needed the address of a client that was gone before it could be read. */
  lacksAddress = false;
  readonly #peer: Peer;
  #client: Client | undefined;
  #pathVariants: string[] | undefined;
  /** The view that this one is a variant of, which keeps the answers of both. */
  #original: RequestView<Req> | undefined;
  /** What users' functions have said. There are too few for a map to pay. */
  #answers: Answer | undefined;

  /** `earlier` is the same request as an earlier middleware saw it. */
  constructor(
    config: Config,
    request: Req,
    earlier: RequestView<Req> | undefined,
    peeking: boolean,
    peer: Peer = config.clients.peer(request),
    method: string = config.host.method(request),
  ) {
    this.config = config;
    this.request = request;
    this.method = method;
    this.peeking = peeking;
    this.verified = earlier?.verified;
    this.#peer = peer;
  }

  get host(): Config["host"] {
    return this.config.host;
  }

  /** The request as it would be with another method. */
  as(method: string): RequestView<Req> {
    const view = new RequestView(this.config, this.request, this, this.peeking, this.#peer, method);
    view.#client = this.client();
    view.#original = this.#original ?? this;
    return view;
  }

  header(name: string): string | undefined {
    return this.host.header(this.request, name);
  }

  /** The request target as the client sent it. */
  target(): string {
    return this.host.targets(this.request)[0];
  }

  /** The query as the app will read it, after any rewrite. */
  query(): URLSearchParams {
    const target = this.host.targets(this.request).at(-1) as string;
    return new URLSearchParams(/\?[^#]*/.exec(target)?.[0]);
  }

  /** Every path that the request could be taken for. */
  pathVariants(): string[] {
    if (!this.#pathVariants) {
      const [sent, ...later] = this.host.targets(this.request);
      this.#pathVariants = pathVariants(sent);
      for (const target of later) if (target !== sent) this.#pathVariants.push(...pathVariants(target));
    }
    return this.#pathVariants;
  }

  /** The other methods that the request asks to be taken for. Later middleware may grant that. */
  overrides(): string[] {
    const inputs = (this.host.parsedInput?.(this.request) ?? []) as (Record<string, unknown> | undefined)[];
    return methodsIn([
      ...OVERRIDE_HEADERS.map((name) => this.header(name)),
      ...inputs.map((input) => input?.[OVERRIDE_FIELD]),
      this.query().getAll(OVERRIDE_FIELD),
    ]);
  }

  /** Whether it has the form of a CORS preflight, which never has a body or credentials. */
  isPreflight(): boolean {
    return (
      this.method === "OPTIONS" &&
      this.header("origin") !== undefined &&
      this.header("access-control-request-method") !== undefined &&
      !this.host.hasBody(this.request) &&
      CREDENTIAL_HEADERS.every((name) => this.header(name) === undefined)
    );
  }

  client(): Client {
    this.#client ??= this.config.clients.find(this.request, this.#peer);
    return this.#client;
  }

  /** The key of the client's address. */
  addressKey(): string {
    const { address, key } = this.client();
    if (address === LOST_ADDRESS) this.lacksAddress = true;
    if (address !== NO_ADDRESS) return key;
    const message =
      "A rule counts by address, and this request has none. Set address to a function that gives it, set " +
      "trustProxy to the number of proxies that write X-Forwarded-For, or give the rule another key.";
    throw new ConfigError("INVALID_OPTION", "address", undefined, message);
  }

  isOnAllowList(): boolean {
    const { clients } = this.config;
    return clients.hasAllowList && clients.isAllowed(this.request, this.client());
  }

  /** Calls a user's function, unless another rule already has. */
  once<Result>(ask: (request: Req) => Result): Result {
    const keeper = this.#original ?? this;
    for (let answer = keeper.#answers; answer; answer = answer.earlier)
      if (answer.ask === ask) return answer.result as Result;
    const result = ask(this.request);
    keeper.#answers = { ask, result, earlier: keeper.#answers };
    return result;
  }

  verify<Result>(verify: (key: string, request: Req) => Result, key: string): Result {
    this.verified ??= new Map();
    const answers = remember(this.verified, verify, () => new Map<string, unknown>());
    return remember(answers, key, () => verify(key, this.request));
  }
}

function remember<Id, Value>(known: Map<Id, unknown>, id: Id, find: () => Value): Value {
  if (!known.has(id)) known.set(id, find());
  return known.get(id) as Value;
}
