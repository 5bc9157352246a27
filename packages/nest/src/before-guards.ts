// A rule has to be decided before the route's guards, to count what they turn away, unless it needs what they find
// out. Options cannot say which it is, since any of a rule's functions may read `user`. So each rule is tried.
// Guards leave what they find in other places too, where no reading can be seen, so a caller's plan always waits.
import { type AppliedRule, type HttpRule, Policy, RequestView } from "@spillway/http/internal";
import type { NestRequest } from "./options.ts";

type Rule = HttpRule<NestRequest>;
type View = RequestView<NestRequest>;

const WAITS: unique symbol = Symbol("waits");

/** Runs `ask`. Gives WAITS if that looks for a user who is not there yet, whatever it gives or throws then. */
export async function withoutUser<Value>(
  request: NestRequest,
  ask: () => Value | PromiseLike<Value>,
): Promise<Value | typeof WAITS> {
  const absent = request.user;
  if (absent) return ask();
  const before = Object.getOwnPropertyDescriptor(request, "user");
  let hasLooked = false;
  const restore = (): void => {
    if (Object.getOwnPropertyDescriptor(request, "user")?.get !== get) return;
    if (before) Object.defineProperty(request, "user", before);
    else delete request.user;
  };
  function get(): unknown {
    hasLooked = true;
    return absent;
  }
  function set(user: unknown): void {
    restore();
    request.user = user;
  }
  Object.defineProperty(request, "user", { configurable: true, get, set });
  try {
    const value = await ask();
    return hasLooked ? WAITS : value;
  } catch (error) {
    if (hasLooked) return WAITS;
    throw error;
  } finally {
    restore();
  }
}

export const waits = (value: unknown): value is typeof WAITS => value === WAITS;

/** One request's rules. It applies those that are ready, and lists the others. */
export class BeforeGuards extends Policy<NestRequest> {
  readonly waiting: Rule[] = [];
  readonly #alwaysWaits: (rule: Rule) => boolean;

  constructor(rules: readonly Rule[], alwaysWaits: (rule: Rule) => boolean) {
    super(rules);
    this.#alwaysWaits = alwaysWaits;
  }

  override async apply(view: View): Promise<AppliedRule<NestRequest>[]> {
    const trial = new Trial(view);
    const ready: Rule[] = [];
    for (const rule of this.rules) {
      const isReady = !this.#alwaysWaits(rule) && (rule.plain || (await trial.isReady(rule)));
      (isReady ? ready : this.waiting).push(rule);
    }
    return new Policy(ready).apply(view);
  }
}

/** Whether its figures depend on who calls. A `limit` with `countIf` may guard a login, which must not wait. */
function hasPlans({ tier, timeZone, anchor, limit, countIf }: Rule): boolean {
  return Boolean(tier || timeZone || anchor || (limit && !countIf));
}

/** Tries rules on a view, which remembers what their functions said for when it applies them. */
class Trial extends RequestView<NestRequest> {
  readonly #view: View;
  /** Functions of rules that looked for the user. Their remembered answers are no good to another rule either. */
  readonly #premature = new Set<unknown>();
  #asked: unknown[] = [];

  constructor(view: View) {
    super(view.config, view.request, view, false);
    this.#view = view;
  }

  async isReady(rule: Rule): Promise<boolean> {
    this.#asked = [];
    const result = await withoutUser(this.request, () => this.#try(rule));
    if (waits(result)) for (const ask of this.#asked) this.#premature.add(ask);
    // Later steps are handed what `verify` said, and it may know better after the guards.
    if (waits(result) || result === "lacks key")
      for (const ask of this.#asked) this.#view.verified?.delete(ask);
    return result === "ready";
  }

  async #try(rule: Rule): Promise<"ready" | "lacks key" | "is a plan"> {
    if ((rule.match && !(await rule.match(this))) || (await rule.except?.(this))) return "ready";
    // A guard may yet supply a key that is missing.
    const key = await rule.key.read(this, undefined);
    if (key === undefined) return "lacks key";
    if (hasPlans(rule) && !this.#holdsAddress(key)) return "is a plan";
    // A preflight costs 1 if the function fails on it.
    const cost = this.isPreflight() ? undefined : rule.cost;
    for (const ask of [rule.tier, rule.limit, cost, rule.timeZone, rule.anchor])
      if (typeof ask === "function") await this.once<unknown>(ask);
    return "ready";
  }

  /** By `ip()`, or by a function of the app's own. */
  #holdsAddress(key: string): boolean {
    return key.includes(this.config.clients.groupIfAddress(this.client().address));
  }

  override once<Result>(ask: (request: NestRequest) => Result): Result {
    this.#asked.push(ask);
    // The function will not run again, so its look is repeated for it.
    if (this.#premature.has(ask)) void this.request.user;
    return this.#view.once(ask);
  }

  override verify<Result>(verify: (key: string, request: NestRequest) => Result, key: string): Result {
    this.#asked.push(verify);
    return this.#view.verify(verify, key);
  }
}
