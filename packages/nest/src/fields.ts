// Nest runs no guard or interceptor for a GraphQL field's resolver, unless the app turns on all of them. It always
// runs a field's middleware, so that is where such a resolver is limited.
import type { Type } from "@nestjs/common";
import type { ModulesContainer } from "@nestjs/core";
import { ConfigError } from "@spillway/core/internal";
import { type CallContext, lacksModule, watchField } from "./call.ts";
import { graphqlProviders } from "./graphql.ts";
import { type Handler, place, RESOLVER_TYPE } from "./handlers.ts";

// @nestjs/graphql's own keys. An app need not have that package.
const MIDDLEWARE = "graphql:field_resolver_middleware";
const OPTIONS = "GqlModuleOptions";

interface Field {
  source: unknown;
  args: unknown;
  context: unknown;
  info: { schema: object; parentType: { name: string } };
}

interface Limited {
  /** Classes can inherit one method, each for a type of its own. */
  owners: Type[];
  admit(context: CallContext): unknown;
}

/** Apps can share resolvers, so a call's app is known by its schema. Failing that, it is the last to take the method up. */
const bySchema = new WeakMap<object, FieldLimits>();
const latest = new WeakMap<object, Limited>();
const claimed = new WeakSet<object>();

/** One app's, by method. */
export type FieldLimits = Map<object, Limited>;

/** Says whom the middleware of these resolvers asks before each call. */
export function limitFields(fields: Handler[], admit: Limited["admit"]): FieldLimits {
  const limits: FieldLimits = new Map(fields.map(({ method }) => [method, { owners: [], admit }]));
  for (const { method, owner } of fields) limits.get(method)?.owners.push(owner);
  for (const [method, limited] of limits) latest.set(method, limited);
  return limits;
}

/** Ask once the app's GraphQL modules have started. */
export function claimSchemas(modules: ModulesContainer, limits: FieldLimits): void {
  // The public getter throws for a gateway, which has no schema.
  for (const { _schema } of graphqlProviders<{ _schema?: object }>(modules, "GraphQLSchemaHost"))
    if (_schema) bySchema.set(_schema, limits);
}

/** Gives the middleware to those of the handlers that resolve a field. Others keep Nest's fast path. */
export function claimFields(handlers: Handler[]): void {
  for (const { kind, method } of handlers) {
    if (kind !== "field" || claimed.has(method)) continue;
    claimed.add(method);
    place(MIDDLEWARE, method, middlewareFor(method), "first");
  }
}

function middlewareFor(method: object) {
  return ({ source, args, context, info }: Field, next: () => Promise<unknown>) =>
    watchField(info, async () => {
      const { owners, admit } = bySchema.get(info.schema)?.get(method) ?? latest.get(method) ?? lacksModule();
      const isOwner = (owner: Type): boolean =>
        owners.length === 1 || Reflect.getMetadata(RESOLVER_TYPE, owner) === info.parentType.name;
      await admit({
        getClass: () => owners.find(isOwner) ?? owners[0],
        getHandler: () => method,
        getArgs: () => [source, args, context, info],
        getType: () => "graphql",
      } as CallContext);
      return next();
    });
}

/** Whether each of the app's GraphQL modules runs these for its fields. Ask once all providers have been made. */
export function runsForFields(modules: ModulesContainer, enhancers: "guards" | "interceptors"): boolean {
  const all = optionsOf(modules);
  return all.length > 0 && all.every((options) => options.fieldResolverEnhancers?.includes(enhancers));
}

function optionsOf(modules: ModulesContainer): { fieldResolverEnhancers?: string[] }[] {
  return graphqlProviders(modules, OPTIONS);
}

/** Middleware cannot limit a reference's resolver: in Nest 11, it would then get the wrong `@Context()`. */
export function checkReferences(handlers: Handler[], modules: ModulesContainer): void {
  const reference = handlers.find(({ kind }) => kind === "reference");
  // A worker may import the resolvers, and serve no GraphQL.
  if (!reference || optionsOf(modules).length === 0) return;
  if (runsForFields(modules, "guards") && runsForFields(modules, "interceptors")) return;
  const option = `${reference.owner.name}.${reference.name}: @RateLimit`;
  const message =
    `${option} cannot limit a @ResolveReference unless GraphQLModule has fieldResolverEnhancers: ` +
    '["guards", "interceptors"]. Set that, or exempt the method with @RateLimit(false).';
  throw new ConfigError("INVALID_OPTION", option, undefined, message);
}
