import { type Info, rootFieldsOf } from "./root-fields.ts";

/** A GraphQL result that says no. */
export interface Refusal {
  data: null;
  errors: [{ message: string; extensions: object }];
}

/** An HTTP request to a GraphQL endpoint, or one operation on its WebSocket. It pays for what no guard sees. */
export class Visit {
  readonly #resolvers: Set<string>;
  readonly #admit: () => Promise<void>;
  // Both hold runs of operations.
  readonly #begun = new Map<object, boolean>();
  readonly #guarded = new Set<object>();
  #charge: Promise<void> | undefined;

  /** `resolvers` names the root fields that have guards. `admit` charges the module's rules, and throws a refusal. */
  constructor(resolvers: Set<string>, admit: () => Promise<void>) {
    this.#resolvers = resolvers;
    this.#admit = admit;
  }

  get hasMetGuards(): boolean {
    return this.#guarded.size > 0;
  }

  /** An operation with work that no guard will see pays before any of its fields runs. */
  beforeField(info: Info): Promise<void> | undefined {
    const isUnguarded = (field: string) => !field.endsWith(".__typename") && !this.#resolvers.has(field);
    const paysFirst = this.#begun.get(info.variableValues) ?? rootFieldsOf(info).some(isUnguarded);
    this.#begun.set(info.variableValues, paysFirst);
    return paysFirst ? this.#pay() : undefined;
  }

  /** A resolver's guard has seen the operation, to charge or to exempt it. */
  noteGuarded(info: Info): void {
    this.#guarded.add(info.variableValues);
  }

  /** Whether the guards have dealt with all of it. If not, its answer has to wait for `refusal`. */
  isLeftToGuards(operations = 1): boolean {
    return !this.#charge && this.#guarded.size >= operations;
  }

  /** Pays, unless it has already. Gives nothing if it is within the limits. */
  async refusal(): Promise<Refusal | undefined> {
    try {
      await this.#pay();
      return undefined;
    } catch (error) {
      const { decision, message, extensions } = Object(error);
      if (!decision) throw error;
      return { data: null, errors: [{ message, extensions }] };
    }
  }

  #pay(): Promise<void> {
    this.#charge ??= this.#admit();
    return this.#charge;
  }
}
