// Finds the app's handlers, and puts the limit's enhancers among their own. Nest reads those a little later.
import type { CanActivate, ExecutionContext, Type } from "@nestjs/common";
import { MetadataScanner, type ModulesContainer } from "@nestjs/core";
import { handlerWatch, lastGuard, needsModule } from "./call.ts";
import { rememberHandshakes, serverOf } from "./messages.ts";

// Nest's own metadata keys. Most are in packages that an app need not have.
const GUARDS = "__guards__";
const INTERCEPTORS = "__interceptors__";
export const RESOLVER_TYPE = "graphql:resolver_type";
const KINDS = [
  ["route", "path"],
  ["field", "graphql:resolve_property"],
  ["reference", "graphql:resolve_reference"],
  ["resolver", RESOLVER_TYPE as string],
  ["gateway", "websockets:message_mapping"],
] as const;

export interface Handler {
  /** Undefined for any other method, such as a microservice's handler. */
  kind: (typeof KINDS)[number][0] | undefined;
  owner: Type;
  name: string;
  method: object;
}

/** Every method of the app's controllers and providers. */
export function findHandlers(modules: ModulesContainer): Handler[] {
  const owners = [...modules.values()]
    .flatMap(({ controllers, providers }) => [...controllers.values(), ...providers.values()])
    // A provider from a factory or a value is known only by its token.
    .flatMap(({ metatype, token }) => [metatype, token])
    .filter((owner): owner is Type => typeof owner === "function" && Boolean(owner.prototype));
  return [...new Set(owners)].flatMap(methodsOf);
}

export function methodsOf(owner: Type): Handler[] {
  return new MetadataScanner().getAllMethodNames(owner.prototype).map((name) => {
    const method = owner.prototype[name];
    const kind = KINDS.find(([, key]) => Reflect.hasMetadata(key, method))?.[0];
    // It is marked as a field's resolver, but only names the type of a value that has been resolved.
    return { kind: name === "__resolveType" ? undefined : kind, owner, name, method };
  });
}

/**
 * Apps can share gateways, so the limits go by the server that a client came through. For a gateway on a port of its own,
 * they go by its class, and are those of the last app to take it up.
 */
const gatewayGuards = new WeakMap<object, CanActivate>();

export function claimServer(server: object, firstGuard: CanActivate): void {
  gatewayGuards.set(server, firstGuard);
}

/** Nest 11 applies no global guard to a gateway. */
const gatewayGuard: CanActivate = {
  canActivate(context) {
    const guard = gatewayGuards.get(serverOf(context)) ?? gatewayGuards.get(context.getClass());
    return guard?.canActivate(context) ?? true;
  },
};

export function enhance({ kind, owner, method }: Handler, firstGuard: CanActivate): void {
  if (!kind) return;
  place(GUARDS, method, lastGuard, "last");
  if (kind !== "route") place(INTERCEPTORS, method, handlerWatch, "first");
  if (kind !== "gateway") return;
  if (!gatewayGuards.has(owner)) rememberHandshakes(owner);
  gatewayGuards.set(owner, firstGuard);
  place(GUARDS, owner, gatewayGuard, "first");
}

/** Whether any guard of the app's own stands between the limits and the last guard. */
export function isGuarded(context: ExecutionContext, hasGlobalGuards: boolean): boolean {
  const guards = guardsOf(context.getHandler());
  if (guards.at(-1) !== lastGuard) return false;
  return hasGlobalGuards || guards.some(isForeign) || guardsOf(context.getClass()).some(isForeign);
}

/** Metadata is slow to read, and Nest has read this for good before the first request. */
const knownGuards = new WeakMap<object, object[]>();

function guardsOf(target: object): object[] {
  if (!knownGuards.has(target)) knownGuards.set(target, Reflect.getMetadata(GUARDS, target) ?? []);
  return knownGuards.get(target) as object[];
}

function isForeign(guard: object): boolean {
  return guard !== lastGuard && guard !== gatewayGuard && guard !== needsModule;
}

export function place(key: string, target: object, enhancer: object, where: "first" | "last"): void {
  const others = (Reflect.getMetadata(key, target) ?? []).filter((other: object) => other !== enhancer);
  Reflect.defineMetadata(key, where === "first" ? [enhancer, ...others] : [...others, enhancer], target);
}
