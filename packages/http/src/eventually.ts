// Users' functions may be async, but a request should pay for a promise only when one of them is.

/** A value now, or a promise of it. */
export type Eventually<Value> = Value | PromiseLike<Value>;

/** Reads like an async function, with `yield` in place of `await`. */
// biome-ignore lint/suspicious/noExplicitAny: each yield gives back the type that it was given
export type Steps<Result> = Generator<unknown, Result, any>;

export function isPending<Value>(value: Eventually<Value>): value is PromiseLike<Value> {
  return typeof value === "object" && typeof (value as PromiseLike<Value> | null)?.then === "function";
}

export function andThen<Value, Result>(
  value: Eventually<Value>,
  use: (value: Value) => Eventually<Result>,
): Eventually<Result> {
  return isPending(value) ? Promise.resolve(value).then(use) : use(value);
}

/** Runs the steps in this tick for as long as none of them yields a promise. */
export function run<Result>(steps: Steps<Result>, input?: unknown): Eventually<Result> {
  let step = steps.next(input);
  while (!step.done) {
    if (isPending(step.value)) return Promise.resolve(step.value).then((value) => run(steps, value));
    step = steps.next(step.value);
  }
  return step.value;
}
