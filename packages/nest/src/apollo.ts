// Much of what a GraphQL endpoint answers reaches none of the app's resolvers, and so no guard: a subgraph's `_entities`,
// introspection, a query that is not valid. Apollo Server shows these to a plugin, which charges the module's rules.
import type { ModulesContainer } from "@nestjs/core";
import { graphqlProviders } from "./graphql.ts";
import { type Handler, RESOLVER_TYPE } from "./handlers.ts";
import type { NestRequest } from "./options.ts";
import { type GraphqlDocument, type Operation, rootFieldsOf } from "./root-fields.ts";

const RESOLVER_NAME = "graphql:resolver_name";

/** The steps in which each of Nest's Apollo drivers makes its server. */
const REGISTERS = ["registerExpress", "registerFastify"];

/** Charges a request once, however often it is asked. Rejects with a refusal. */
type Admit = (request: NestRequest, response: object) => Promise<void>;

interface ServerOptions {
  plugins?: object[];
  /** Express gives `{ req, res }`, and Fastify its request and its reply. */
  context?(first: NestRequest & { req?: NestRequest; res?: object }, reply?: object): unknown;
}

interface RequestContext {
  contextValue: Record<symbol, (() => Promise<unknown>) | undefined>;
  document: GraphqlDocument;
  operation?: Operation;
  response: { http: object };
}

/** The contexts of the operations that a resolver's guard has seen, to charge or to exempt. */
const guarded = new WeakSet<object>();

export function noteGuarded(context: object): void {
  guarded.add(context);
}

/** Call it before the GraphQL modules start. As a global module, ours starts first. */
export function limitApollo(modules: ModulesContainer, handlers: Handler[], admit: Admit): void {
  const resolvers = new Set(handlers.filter(({ kind }) => kind === "resolver").map(fieldOf));
  for (const driver of graphqlProviders<Record<string, unknown>>(modules, "AbstractGraphQLDriver")) {
    for (const name of REGISTERS) {
      const register = driver[name];
      if (typeof register !== "function") continue;
      driver[name] = (options: ServerOptions, ...rest: unknown[]) =>
        register.call(driver, withLimits(options, resolvers, admit), ...rest);
    }
  }
}

/** Such as "query.books". */
function fieldOf({ method, name }: Handler): string {
  const type = String(Reflect.getMetadata(RESOLVER_TYPE, method)).toLowerCase();
  return `${type}.${Reflect.getMetadata(RESOLVER_NAME, method) ?? name}`;
}

function withLimits(options: ServerOptions, resolvers: Set<string>, admit: Admit): ServerOptions {
  const CHARGE = Symbol("spillway.charge");

  const context: ServerOptions["context"] = async (...parts) => {
    const [first, reply] = parts;
    const charge = () => admit(first.req ?? first, reply ?? Object(first.res));
    try {
      return Object.assign(Object(await options.context?.(...parts)), { [CHARGE]: charge });
    } catch (error) {
      // An app that authenticates in its context function throws here, and no plugin sees the request.
      await charge();
      throw error;
    }
  };

  async function refusalOf({ contextValue, response }: RequestContext) {
    try {
      await contextValue[CHARGE]?.();
      return null;
    } catch (error) {
      const { decision, message, extensions } = Object(error);
      if (!decision) throw error;
      const singleResult = { data: null, errors: [{ message, extensions }] };
      return { http: { ...response.http, status: 200 }, body: { kind: "single", singleResult } };
    }
  }

  const listener = {
    // Work that no guard will see is paid for first. A resolver beside it finds the request charged.
    async responseForOperation(request: RequestContext) {
      const { operation, document } = request;
      if (!operation) return null;
      const isUnguarded = (field: string): boolean =>
        field !== "__typename" && !resolvers.has(`${operation.operation}.${field}`);
      return rootFieldsOf(operation, document).some(isUnguarded) ? refusalOf(request) : null;
    },
    async willSendResponse(request: RequestContext) {
      if (!guarded.has(request.contextValue)) Object.assign(request.response, await refusalOf(request));
    },
  };
  const plugin = { requestDidStart: async () => listener };
  return { ...options, context, plugins: [plugin, ...(options.plugins ?? [])] };
}
