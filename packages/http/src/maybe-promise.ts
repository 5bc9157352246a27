// Users' functions may be async, but a request should pay for a promise only when one of them is.

/** A value now, or a promise of it. */
export type MaybePromise<Value> = Value | PromiseLike<Value>;

/** Reads like an async function, with `yield` in place of `await`. */
// biome-ignore lint/suspicious/noExplicitAny: each yield gives back the type that it was given
export type Steps<Result> = Generator<unknown, Result, any>;

export function isPending<Value>(value: MaybePromise<Value>): value is PromiseLike<Value> {
  return typeof value === "object" && typeof (value as PromiseLike<Value> | null)?.then === "function";
}

/** Goes on now if the value is there. `context` is passed along, so that a hot path needs no closure. */
export function andThen<Value, Result, Context = undefined>(
  value: MaybePromise<Value>,
  use: (value: Value, context: Context) => MaybePromise<Result>,
  context?: Context,
): MaybePromise<Result> {
  return isPending(value) ? later(value, use, context as Context) : use(value, context as Context);
}

/** Goes on when the value has come. Written in place, the closure would cost its caller an allocation on every call. */
export function later<Value, Result, Context>(
  pending: PromiseLike<Value>,
  use: (value: Value, context: Context) => MaybePromise<Result>,
  context: Context,
): Promise<Result> {
  return Promise.resolve(pending).then((value) => use(value, context));
}

/** Runs the steps in this tick for as long as none of them yields a promise. */
export function run<Result>(steps: Steps<Result>, input?: unknown): MaybePromise<Result> {
  let step = steps.next(input);
  while (!step.done) {
    if (isPending(step.value)) return Promise.resolve(step.value).then((value) => run(steps, value));
    step = steps.next(step.value);
  }
  return step.value;
}
