// A shared store's server goes by its own clock, so an app's tests must not stop the timers that wait for it.
import timers from "node:timers";

export { performance } from "node:perf_hooks";

type Timers = typeof timers;
type TimerName = "setImmediate" | `${"set" | "clear"}${"Timeout" | "Interval"}`;

/** Fake timers replace Node's module as well as the globals, and may do so before this file loads. */
function real<Name extends TimerName>(name: Name): Timers[Name] {
  const found = timers[name] as Timers[Name] & { clock?: Record<string, Timers[Name]> };
  // Jest's, Vitest's and Sinon's keep the original on their clock. Any other is used only for as long as it is there.
  const original = found.clock?.[`_${name}`] ?? found;
  if (original.name === name) return original;
  return ((...args: unknown[]) => Reflect.apply(timers[name], undefined, args)) as Timers[Name];
}

export const setImmediate: Timers["setImmediate"] = real("setImmediate");
export const setTimeout: Timers["setTimeout"] = real("setTimeout");
export const clearTimeout: Timers["clearTimeout"] = real("clearTimeout");
export const setInterval: Timers["setInterval"] = real("setInterval");
export const clearInterval: Timers["clearInterval"] = real("clearInterval");

/** With `holdsProcess` off, the process may exit meanwhile. */
export function sleep(ms: number, holdsProcess = true): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    if (!holdsProcess) timer.unref();
  });
}
