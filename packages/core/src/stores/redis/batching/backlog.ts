import type { Results } from "../../contract.ts";
import type { Command, Turn } from "../command.ts";

export interface Job extends Command {
  readonly turn: Turn;
  finish(results: Results): void;
}

/** Commands that have not been sent yet, oldest first. */
export class Backlog {
  checkCount = 0;
  #jobs: Job[] = [];
  #start = 0;

  get size(): number {
    return this.#jobs.length - this.#start;
  }

  get oldest(): Job {
    return this.#jobs[this.#start];
  }

  add(job: Job): void {
    this.#jobs.push(job);
    this.checkCount += job.checks.length;
  }

  list(): Job[] {
    return this.#jobs.slice(this.#start);
  }

  /** Takes jobs until either bound is reached. */
  take(maxJobs: number = Infinity, maxChecks: number = Infinity): Job[] {
    const all = this.#jobs;
    const from = this.#start;
    let to = from;
    let checks = 0;
    for (; to < all.length && to - from < maxJobs && checks < maxChecks; to++)
      checks += all[to].checks.length;
    this.checkCount -= checks;
    // Copying only once half of the array is spent costs a constant time for each job.
    const compact = 2 * to >= all.length;
    this.#jobs = compact ? all.slice(to) : all;
    this.#start = compact ? 0 : to;
    return all.slice(from, to);
  }
}
