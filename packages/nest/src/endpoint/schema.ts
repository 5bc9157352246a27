// The schema is what all drivers and transports share, so that is where work waits until it has been paid for.
import type { Info } from "./root-fields.ts";
import { visitOf } from "./visits.ts";

type Resolve = (source: unknown, args: unknown, context: unknown, info: Info) => unknown;
type Field = { resolve?: Resolve; subscribe?: Resolve };
type ObjectType = { getFields(): Record<string, Field> } | null | undefined;

export interface Schema {
  getQueryType(): ObjectType;
  getMutationType(): ObjectType;
  getSubscriptionType(): ObjectType;
  getType(name: string): ObjectType;
}

const gates = new WeakSet<Resolve>();

/** A gate belongs to no app, and does nothing outside a visit: all schemas share the types of introspection. */
export function gateFields(schema: Schema): void {
  // `__schema` and `__type` are in no type's list of fields, so their own fields stand in for them.
  const introspection = [schema.getType("__Schema"), schema.getType("__Type")];
  for (const type of [schema.getQueryType(), schema.getMutationType(), ...introspection])
    gate(type, "resolve");
  gate(schema.getSubscriptionType(), "subscribe");
}

function gate(type: ObjectType, step: keyof Field): void {
  for (const field of Object.values(type?.getFields() ?? {})) {
    const resolve = field[step];
    if (!resolve || gates.has(resolve)) continue;
    const gated: Resolve = (source, args, context, info) => {
      // Anything deeper has passed a gate on its way.
      const paid = info?.path?.prev?.prev ? undefined : visitOf(context, info)?.beforeField(info);
      return paid
        ? paid.then(() => resolve(source, args, context, info))
        : resolve(source, args, context, info);
    };
    gates.add(gated);
    field[step] = gated;
  }
}

/** Such as "query.books". */
export function rootFieldsIn(schema: Schema): string[] {
  const roots = {
    query: schema.getQueryType(),
    mutation: schema.getMutationType(),
    subscription: schema.getSubscriptionType(),
  };
  return Object.entries(roots).flatMap(([operation, type]) =>
    Object.keys(type?.getFields() ?? {}).map((name) => `${operation}.${name}`),
  );
}
