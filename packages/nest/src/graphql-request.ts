// Each root field of a GraphQL request has guards of its own, and any of them may find the user. So each field asks the
// module's rules. They ask one at a time, since a rule is charged once only if it finds the earlier charge.
import { contextOf, type Guard, type Policy } from "@spillway/http/internal";
import { Admission, type Steps } from "./admission.ts";
import { nest, type Reply } from "./host.ts";
import type { NestRequest } from "./options.ts";

/** The step that each request began last, whichever `forRoot` took it. After a refusal, no other begins. */
const lastSteps = new WeakMap<NestRequest, Promise<boolean>>();

/** One HTTP request's way past the rules of one `forRoot`, however many fields and operations it has. */
export class GraphqlRequest {
  readonly #guard: Guard<NestRequest, Reply>;
  readonly #request: NestRequest;
  readonly #response: object;
  /** By field, so that aliases share one. */
  readonly #admissions = new Map<string, Admission>();
  /** Some field has passed all its rules and goes on to run, so the request has to stay charged. */
  #isServed = false;

  constructor(guard: Guard<NestRequest, Reply>, request: NestRequest, response: object) {
    this.#guard = guard;
    this.#request = request;
    this.#response = response;
  }

  /** `policy` holds those of the module's rules that apply to the field. */
  stepsOf(field: string, policy: Policy<NestRequest>): Steps {
    const admission = this.#admissions.get(field) ?? this.#admissionUnder(policy);
    this.#admissions.set(field, admission);
    return {
      atOnce: () => this.#enqueue(() => admission.atOnce()),
      beforeGuards: () => this.#enqueue(() => admission.beforeGuards()),
      afterGuards: () => this.#serveAfter(() => admission.afterGuards()),
      // These are for messages, which have no response to watch.
      watch() {},
      end() {},
    };
  }

  async admitUnguarded(policy: Policy<NestRequest>): Promise<void> {
    await this.#serveAfter(() => this.#admissionUnder(policy).withoutGuards());
  }

  #admissionUnder(policy: Policy<NestRequest>): Admission {
    return new Admission(this.#guard, policy, this.#request, "graphql", this.#response, () =>
      this.#undo(policy),
    );
  }

  #serveAfter(lastStep: () => unknown): Promise<boolean> {
    return this.#enqueue(async () => {
      await lastStep();
      this.#isServed = true;
      return true;
    });
  }

  #enqueue(step: () => boolean | Promise<boolean>): Promise<boolean> {
    const taken = Promise.resolve(lastSteps.get(this.#request)).then(() => this.#keepingCharges(step));
    lastSteps.set(this.#request, taken);
    return taken;
  }

  /** A user's charge replaces the address's. If the user is refused, the address pays for what was served after all. */
  async #keepingCharges(step: () => boolean | Promise<boolean>): Promise<boolean> {
    if (!this.#isServed) return step();
    const charges = this.#charges();
    try {
      return await step();
    } catch (refusal) {
      for (const { context, applied } of charges) {
        const isForGood = !applied.rule.holdsSlot && !applied.rule.countIf;
        if (isForGood && !context.applied.includes(applied))
          await context.config.engine.decide([applied.check]);
      }
      throw refusal;
    }
  }

  #undo({ rules }: Policy<NestRequest>): void {
    if (this.#isServed) return;
    for (const { context, applied } of this.#charges())
      if (rules.includes(applied.rule) && !applied.rule.holdsSlot) context.settle(applied, 0);
  }

  #charges() {
    const stack = contextOf(nest, this.#request)?.stack ?? [];
    return stack.flatMap((context) => context.applied.map((applied) => ({ context, applied })));
  }
}
