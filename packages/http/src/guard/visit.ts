import type { IncomingMessage } from "node:http";
import type { Client } from "../address/clients.ts";
import { readingsOf } from "../matching/readings.ts";
import { isPreflight } from "./preflights.ts";
import type { Site } from "./site.ts";

/** One request as one middleware sees it. Each thing about it is worked out when first needed, and only once. */
export class Visit<Req> {
  readonly site: Site<Req>;
  readonly request: Req;
  readonly message: IncomingMessage;
  readonly method: string;
  readonly preflight: boolean;
  /** Only asked about, for a usage page. */
  readonly peeking: boolean;
  /** What each `verify` said of each API key. It is handed on to later middleware, since it costs a look-up. */
  verified: Map<unknown, Map<string, unknown>> | undefined;
  readonly #peer: Client;
  #client: Client | undefined;
  #readings: string[] | undefined;
  #results: Map<unknown, unknown> | undefined;

  constructor(site: Site<Req>, request: Req, earlier: Visit<Req> | undefined, peeking: boolean) {
    const message = site.framework.message(request);
    this.site = site;
    this.request = request;
    this.message = message;
    this.method = message.method as string;
    this.preflight = this.method === "OPTIONS" && isPreflight(message);
    this.peeking = peeking;
    this.verified = earlier?.verified;
    this.#peer = site.clients.peer(message.socket);
  }

  client(): Client {
    this.#client ??= this.site.clients.find(this.request, this.message, this.#peer);
    return this.#client;
  }

  isAllowed(): boolean {
    const { clients } = this.site;
    return clients.hasAllowList && clients.isAllowed(this.request, this.message, this.client());
  }

  /** The request target as the client sent it. */
  target(): string {
    return this.site.framework.targets(this.request)[0];
  }

  /** Every path that the request could be taken for. */
  readings(): string[] {
    if (!this.#readings) {
      const [sent, ...later] = this.site.framework.targets(this.request);
      this.#readings = readingsOf(sent);
      for (const target of later) if (target !== sent) this.#readings.push(...readingsOf(target));
    }
    return this.#readings;
  }

  /** Calls a user's function, unless another rule already has. */
  once<Result>(ask: (request: Req) => Result): Result {
    this.#results ??= new Map();
    return remember(this.#results, ask, () => ask(this.request));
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
