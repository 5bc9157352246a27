import type { ServerResponse } from "node:http";
import { setHeadersIn } from "@spillway/http/internal";

const WRITERS = ["writeHead", "flushHeaders", "write", "end"] as const;

/**
 * Express has no hook before an answer goes out. This calls `review` at the first write, and holds the answer while a
 * promise from it is pending. If that gives a function, the answer is dropped, and the function sends another.
 */
export function holdAnswer(
  response: ServerResponse,
  review: () => Promise<(() => void) | undefined> | undefined,
): void {
  let hasBegun = false;
  let held: (() => void)[] | undefined;

  function release(replace: (() => void) | undefined): void {
    const writes = held ?? [];
    held = undefined;
    if (replace) {
      // The driver may have more to write, which is an error once the response has ended.
      response.on("error", () => {});
      replace();
    } else for (const write of writes) write();
  }

  // Never put back, since others may wrap them in turn.
  for (const name of WRITERS) {
    const write = response[name];
    Reflect.set(response, name, (...parts: unknown[]) => {
      if (!hasBegun) {
        hasBegun = true;
        const released = review()?.then(release);
        released?.catch((error) => response.destroy(error));
        held = released && [];
      }
      if (!held) return Reflect.apply(write, response, parts);
      // The answer that takes its place needs them too, for CORS.
      if (name === "writeHead") setHeadersIn(parts, response);
      // Through the response, for the sake of a rule that has wrapped the method meanwhile.
      held.push(() => Reflect.apply(response[name], response, parts));
      return name === "write" || response;
    });
  }
}
