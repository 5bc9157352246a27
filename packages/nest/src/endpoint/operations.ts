import type { Info } from "./root-fields.ts";
import type { Visit } from "./visit.ts";

/** A server may still run an operation that its client has given up, and its guards get this long to see it. */
const ABANDONED_AFTER_MS = 1000;

/** As JSON, since a server echoes whatever a client gave, an object too. */
export type Id = string | undefined;

/** The operations of one WebSocket that may yet have to pay. */
export class Operations {
  readonly #unanswered = new Map<Id, Visit>();
  /** With the text of each. */
  readonly #notRun = new Map<Visit, unknown>();
  readonly #byRun = new WeakMap<object, Visit>();
  readonly #newVisit: () => Visit;

  constructor(newVisit: () => Visit) {
    this.#newVisit = newVisit;
  }

  begin(id: Id, query: unknown): void {
    const visit = this.#newVisit();
    // The older protocol lets an operation take the place of another.
    this.abandon(id);
    this.#unanswered.set(id, visit);
    this.#notRun.set(visit, query);
  }

  /**
   * A resolver is not told the id, so this goes by the text. Failing that, as for a persisted query, it takes the oldest.
   * None may be left, since a client can have an error sent under the id of an operation that goes on to run.
   */
  find({ operation, variableValues }: Info): Visit {
    const known = this.#byRun.get(variableValues);
    if (known) return known;
    let [visit = this.#newVisit()] = this.#notRun.keys();
    for (const [other, query] of this.#notRun) {
      if (query !== operation.loc?.source.body) continue;
      visit = other;
      break;
    }
    this.#notRun.delete(visit);
    this.#byRun.set(variableValues, visit);
    return visit;
  }

  /** Forgets those that the guards have seen, so that a subscription's events go out unread. */
  anyOwes(): boolean {
    for (const [id, visit] of this.#unanswered) {
      if (!visit.isLeftToGuards()) return true;
      this.#unanswered.delete(id);
    }
    return false;
  }

  /** Gives the operation if this is its first answer, and that has to wait. */
  answer(id: Id): Visit | undefined {
    const visit = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    return visit && this.#owes(visit) ? visit : undefined;
  }

  abandon(id: Id): void {
    const visit = this.#unanswered.get(id);
    if (!visit) return;
    this.#unanswered.delete(id);
    // Nobody is left to hear of a refusal or a failure.
    setTimeout(() => this.#owes(visit) && visit.refusal().catch(() => {}), ABANDONED_AFTER_MS).unref();
  }

  abandonAll(): void {
    for (const id of this.#unanswered.keys()) this.abandon(id);
  }

  #owes(visit: Visit): boolean {
    this.#notRun.delete(visit);
    return !visit.isLeftToGuards();
  }
}
