import type { Result } from "../../contract.ts";
import type { Job } from "./backlog.ts";
import type { Call } from "./script-runner.ts";

/** Few enough for Redis to get through well within the timeout. A distant one has as many again for each 20 ms. */
const MOST_CHECKS = 4096;
const MOST_CHECKS_PER_MS = MOST_CHECKS / 20;

export interface Batch {
  readonly call: Call<Job>;
  readonly checkCount: number;
  readonly outcome: Promise<Result[][]>;
  /** It was given more time once already, because this process stalled. */
  extended: boolean;
  /** The fallback has answered its commands. */
  isAnswered: boolean;
}

/** The batches that a server has yet to answer, oldest first. */
export class InFlight {
  /** Not a Set: the tables that a busy Set outgrows keep its old entries alive until a full collection. */
  readonly batches: Batch[] = [];
  commandCount = 0;
  #checkCount = 0;
  /** Since there was last nothing in flight. */
  #checksAnswered = 0;

  get isEmpty(): boolean {
    return this.batches.length === 0;
  }

  /** The round trip of a batch that is sent now would say nothing of the distance. */
  get isBusy(): boolean {
    return this.#checkCount > MOST_CHECKS / 4;
  }

  /** Whether another batch may go to a server that is this far away. */
  hasRoom(latencyMs: number): boolean {
    if (this.isEmpty) return true;
    // Those behind a batch that was turned away may be turned away too, and a new one must not overtake them.
    if (this.batches[0].call.sends > 1) return false;
    // It opens by degrees, as this process's own stall can pass for distance until the next replies are in.
    const forDistance = Math.min(MOST_CHECKS_PER_MS * latencyMs, MOST_CHECKS + this.#checksAnswered / 2);
    return this.#checkCount < Math.max(MOST_CHECKS, forDistance);
  }

  waitingJobs(): Job[] {
    return this.batches.flatMap(({ call, isAnswered }) => (isAnswered ? [] : call.commands));
  }

  add(batch: Batch): void {
    this.batches.push(batch);
    this.commandCount += batch.call.commands.length;
    this.#checkCount += batch.checkCount;
  }

  /** Returns whether the batch was still awaited. */
  remove(batch: Batch): boolean {
    const { batches } = this;
    if (batches[0] === batch) batches.shift();
    else if (batches.includes(batch)) batches.splice(batches.indexOf(batch), 1);
    else return false;
    this.commandCount -= batch.call.commands.length;
    this.#checkCount -= batch.checkCount;
    this.#checksAnswered = this.isEmpty ? 0 : this.#checksAnswered + batch.checkCount;
    return true;
  }
}
