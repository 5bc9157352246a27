import {
  ConfigError,
  checkFields,
  fold,
  invalid,
  readChoice,
  readDuration,
  readWhole,
  warn,
} from "@spillway/core/internal";
import type { KeyReader } from "../extractors/extractor.ts";
import { extractors } from "../extractors/extractors.ts";
import { readKey } from "../extractors/read-key.ts";
import { andThen, type MaybePromise } from "../maybe-promise.ts";
import type { RequestFunction, RequestView } from "../request-view.ts";
import { type EventLoop, eventLoop, reportsIdleTime } from "./event-loop.ts";
import { Gate } from "./gate.ts";
import type { OverloadOptions } from "./options.ts";
import { PRIORITIES, type Priority, type Queued } from "./queue.ts";

const FIELDS = ["key", "priority", "maxWait", "maxInFlight"];
const SHORT_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;

/** A middleware's `overload` option, checked and compiled. */
export class Overload<Req> {
  readonly gate: Gate;
  readonly hasCap: boolean;
  /** Watching a client costs more than a refusal does. In a short queue, it is enough to look when its turn comes. */
  readonly watchesClients: boolean;
  /** A request has been classified. The first always is, so that a faulty option shows before any overload. */
  isProven = false;
  readonly #key: KeyReader<Req>;
  readonly #priority: Priority | RequestFunction<Req, unknown>;
  #hasWarned = false;

  constructor(options: OverloadOptions<Req>) {
    checkFields("overload", options, FIELDS);
    const { key = extractors.ip(), priority = "normal", maxWait = 100, maxInFlight = Infinity } = options;
    this.#key = readKey("overload.key", key);
    this.#priority =
      typeof priority === "function" ? priority : readChoice("overload.priority", priority, PRIORITIES);
    const maxWaitMs = readDuration("overload.maxWait", maxWait, 0);
    if (maxWaitMs > LONGEST_WAIT_MS)
      throw invalid("INVALID_DURATION", "overload.maxWait", maxWait, "a duration of at most a minute");
    this.hasCap = maxInFlight !== Infinity;
    if (this.hasCap) readWhole("overload.maxInFlight", maxInFlight, 1, 1e6);
    this.watchesClients = maxWaitMs > SHORT_WAIT_MS;
    this.gate = new Gate(loopFor(this.hasCap), { maxWaitMs, maxInFlight });
  }

  /** Whose request it is, and how urgent. Only one that has to wait is asked. */
  classify(view: RequestView<Req>): MaybePromise<Queued> {
    const asked = this.#priority;
    return andThen(this.#key.read(view, undefined), (key) =>
      andThen(typeof asked === "function" ? view.once(asked) : asked, (given) => {
        this.isProven = true;
        return {
          key: key ?? view.addressKey(),
          priority: given === asked ? (asked as Priority) : this.#priorityOf(given),
        };
      }),
    );
  }

  /** It may be a caller's own text, which must neither fail the request nor put it ahead. */
  #priorityOf(given: unknown): Priority {
    const priority = PRIORITIES.find((name) => typeof given === "string" && name === fold(given));
    if (!priority && given !== undefined && given !== null && !this.#hasWarned) {
      this.#hasWarned = true;
      const message =
        'overload.priority gave something other than "critical", "normal" or "low". It counts as "normal".';
      warn("UNKNOWN_PRIORITY", message);
    }
    return priority ?? "normal";
  }
}

export function readOverload<Req>(option: boolean | OverloadOptions<Req> = false): Overload<Req> | undefined {
  if (option === false) return undefined;
  if (option === true) return new Overload({});
  if (typeof option === "object" && option !== null) return new Overload(option);
  throw invalid("INVALID_OPTION", "overload", option, `true, false or { ${FIELDS.join(", ")} }`);
}

function loopFor(hasCap: boolean): EventLoop {
  if (reportsIdleTime()) return eventLoop;
  const cause = "This runtime does not say how busy its event loop is, so overload cannot see a full CPU.";
  if (!hasCap) {
    const message = `${cause} Run on Node, or set overload.maxInFlight for a fixed cap.`;
    throw new ConfigError("INVALID_OPTION", "overload", true, message);
  }
  warn("LOAD_UNKNOWN", `${cause} Only maxInFlight applies.`);
  return { ...eventLoop, idleMs: eventLoop.now };
}
