// Much of what a GraphQL endpoint answers reaches none of the app's resolvers, and so no guard: a subgraph's `_entities`,
// introspection, a query that is not valid. Only running it tells, so a `Visit` follows each request, whatever the driver.
// It pays at a gate in the schema before such work, or else before its answer goes out.
import type { EventEmitter } from "node:events";
import type { AbstractHttpAdapter, ModulesContainer } from "@nestjs/core";
import { graphqlProviders } from "../graphql.ts";
import { type Handler, RESOLVER_TYPE } from "../handlers.ts";
import { asPlatformRequest } from "../messages.ts";
import type { NestRequest } from "../options.ts";
import { watchExpress } from "./express.ts";
import { watchFastify } from "./fastify.ts";
import type { Endpoint } from "./http.ts";
import { gateFields, rootFieldsIn, type Schema } from "./schema.ts";
import { Visit } from "./visit.ts";
import { watchSocket } from "./websocket.ts";

const RESOLVER_NAME = "graphql:resolver_name";

interface Driver {
  /** `prefix` is Mercurius's. A gateway may have no schema. */
  start(options: { path: string; prefix?: string; schema?: Schema | null }): Promise<unknown>;
}

/** Charges the module's rules, and throws a refusal. An operation on a WebSocket has no `response`. */
type Admit = (request: NestRequest, response?: object) => Promise<void>;

/** Call it before the GraphQL modules start. As a global module, ours starts first. */
export function limitEndpoints(
  modules: ModulesContainer,
  adapter: AbstractHttpAdapter,
  handlers: Handler[],
  admit: Admit,
): void {
  const app = adapter.getInstance();
  const resolvers = new Set(handlers.filter(({ kind }) => kind === "resolver").map(fieldOf));
  for (const driver of graphqlProviders<Driver>(modules, "AbstractGraphQLDriver")) {
    const { start } = driver;
    driver.start = async (options) => {
      const { path, prefix = "", schema } = options;
      const endpoint: Endpoint = {
        path: `${prefix}/${path}`.replaceAll(/\/+/g, "/"),
        hasResolvers: Boolean(schema && rootFieldsIn(schema).some((field) => resolvers.has(field))),
        visit: (request, response) => new Visit(resolvers, () => admit(request, response)),
      };
      if (adapter.getType() === "fastify") watchFastify(app, endpoint);
      else watchExpress(app, endpoint);
      // Before and after: as it starts, a driver may copy the schema, or give it more resolvers.
      if (schema) gateFields(schema);
      await start.call(driver, options);
      if (schema) gateFields(schema);
      for (const server of socketServersOf(driver))
        server.on("connection", (socket, raw) => watchSocket(socket, asPlatformRequest(raw, app), endpoint));
    };
  }
}

/** Such as "query.books". */
function fieldOf({ method, name }: Handler): string {
  const type = String(Reflect.getMetadata(RESOLVER_TYPE, method)).toLowerCase();
  return `${type}.${Reflect.getMetadata(RESOLVER_NAME, method) ?? name}`;
}

/** Those of Nest's `GqlSubscriptionService`, which each driver keeps under a name of its own. */
function socketServersOf(driver: Driver): EventEmitter[] {
  return Object.values(driver)
    .filter((part) => part?.constructor?.name === "GqlSubscriptionService")
    .flatMap(({ wss, subTransWs }) => [wss, subTransWs].filter(Boolean));
}
