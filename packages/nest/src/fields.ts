// Nest runs no guard or interceptor for a GraphQL field's resolver, unless the app turns on all of them. It always
// runs a field's middleware, so that is where such a resolver is limited.
import type { Type } from "@nestjs/common";
import type { ModulesContainer } from "@nestjs/core";
import { type CallContext, lacksModule, watchField } from "./call.ts";
import { type Handler, kindOf, place, RESOLVER_TYPE } from "./handlers.ts";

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

/** Has `admit` asked before each call of those of these resolvers that are claimed. */
export function limitFields(fields: Handler[], admit: Limited["admit"]): void {
  for (const { method } of fields) limited.set(method, { owners: [], admit });
  for (const { method, owner } of fields) limited.get(method)?.owners.push(owner);
}

/** Gives the middleware to those of the methods that resolve a field. Others keep Nest's fast path. */
export function claimFields(methods: object[]): void {
  for (const method of methods) {
    if (kindOf(method) !== "field" || claimed.has(method)) continue;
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

/** Whether each of the app's GraphQL modules runs guards for its fields. */
export function runsFieldGuards(modules: ModulesContainer): boolean {
  const all = [...modules.values()].flatMap(({ providers }) => providers.get(OPTIONS) ?? []);
  const runsGuards = ({ instance }: { instance: unknown }): boolean =>
    Object(instance).fieldResolverEnhancers?.includes("guards");
  return all.length > 0 && all.every(runsGuards);
}
