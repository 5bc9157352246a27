// Nest runs no guard or interceptor for a GraphQL field's resolver, unless the app turns on all of them. It always
// runs a field's middleware, so that is where such a resolver is limited.
import type { Type } from "@nestjs/common";
import type { ModulesContainer } from "@nestjs/core";
import { ConfigError } from "@spillway/core/internal";
import { type CallContext, lacksModule, watchField } from "./call.ts";
import { type Handler, place, RESOLVER_TYPE } from "./handlers.ts";

// @nestjs/graphql's own keys. An app need not have that package.
const MIDDLEWARE = "graphql:field_resolver_middleware";
const OPTIONS = "GqlModuleOptions";

interface Field {
  source: unknown;
  args: unknown;
  context: unknown;
  info: { parentType: { name: string } };
}

interface Limited {
  /** Classes can inherit one method, each for a type of its own. */
  owners: Type[];
  admit(context: CallContext): unknown;
}

/** Each method's limits: those of the app that took it up last. */
const limited = new WeakMap<object, Limited>();
const claimed = new WeakSet<object>();

/** Says whom the middleware of these resolvers asks before each call. */
export function limitFields(fields: Handler[], admit: Limited["admit"]): void {
  for (const { method } of fields) limited.set(method, { owners: [], admit });
  for (const { method, owner } of fields) limited.get(method)?.owners.push(owner);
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
      const { owners, admit } = limited.get(method) ?? lacksModule();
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
  const providers = [...modules.values()].flatMap(({ providers }) => providers.get(OPTIONS) ?? []);
  return providers.map(({ instance }) => Object(instance));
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
