import type { Result, Results, Store } from "../../contract.ts";
import { Alarm } from "../../resilience/alarm.ts";
import type { Fallback } from "../../resilience/fallback.ts";
import type { Health } from "../../resilience/health.ts";
import { type Fate, fateOfPart, Write } from "../../resilience/write-back.ts";
import type { Command, Turn } from "../command.ts";
import { didNotRun, explained } from "../errors.ts";
import { Availability } from "./availability.ts";
import { Backlog, type Job } from "./backlog.ts";
import type { Connection } from "./connection.ts";
import { byKey, groupIntoScripts, runApart, spansGroups } from "./grouping.ts";
import { leftNoMarker, markerBeside } from "./marker.ts";
import { Latency, MAX_TIMEOUTS } from "./patience.ts";
import { Call, ScriptRunner } from "./script-runner.ts";

/** A batch this size goes at once, without waiting for the turn to end, so that Node and Redis work at the same time. */
const BATCH_COMMANDS = 32;
/** A smaller load is not worth halving, as each script has a cost of its own. */
const LEAST_LOAD_TO_HALVE = 12;
const MAX_BATCH_COMMANDS = 128;
/** Keeps a script, during which Redis serves nobody else, to about a millisecond. */
const MAX_BATCH_CHECKS = 256;
/** Few enough for Redis to get through well within the timeout. A distant one has as many again for each 20 ms. */
const CHECKS_IN_FLIGHT = 4096;
const CHECKS_IN_FLIGHT_PER_MS = CHECKS_IN_FLIGHT / 20;
const MAX_QUEUED_CHECKS = 250_000;
/** About how fast the fallback answers. Once a turn has ended, no more join a queue that it could not clear in a timeout. */
const LOCAL_CHECKS_PER_MS = 128;
const READY_POLL_MS = 2;

const OVERLOADED = new Error("Too many decisions are waiting for Redis");

export interface BatcherOptions {
  timeoutMs: number;
  /** How long the client itself waits for a reply. */
  commandTimeoutMs: number;
  health: Health;
  fallback: Fallback;
  /** Takes the refunds for commands that were run in parts. */
  store: Store;
}

interface Batch {
  call: Call<Job>;
  checkCount: number;
  outcome: Promise<Result[][]>;
  /** It was given more time once already, because this process stalled. */
  extended: boolean;
}

/** Sends commands to one server in batches, and sees that each is answered in time and charged at most once. */
export class Batcher {
  readonly #connection: Connection;
  readonly #options: BatcherOptions;
  readonly #latency: Latency;
  readonly #runner: ScriptRunner;
  readonly #availability: Availability;
  readonly #alarm = new Alarm((stalledMs) => this.#checkDeadlines(stalledMs));
  readonly #backlog = new Backlog();
  /** Not a Set: the tables that a busy Set outgrows keep its old entries alive until a full collection. */
  readonly #inFlight: Batch[] = [];
  #commandsInFlight = 0;
  #checksInFlight = 0;
  /** How many commands were queued or in flight when the last reply came. */
  #load = 0;
  /** Since there was last nothing in flight. */
  #checksAnswered = 0;
  /** The queue is so old or so long that a newcomer would wait in vain. */
  #isBehind = false;
  /** Newcomers have been turned away since the queue was last empty. */
  #isOverrun = false;

  /** The latest turn in which a command was queued. What is queued is sent as it ends. */
  #turn: Turn = { endedAt: 0 };
  /** Set while that end is awaited. A test's fake timers take what was set on them along when they are removed. */
  #turnEndsWith: typeof setImmediate | undefined;

  constructor(connection: Connection, options: BatcherOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#latency = new Latency(options.timeoutMs, options.commandTimeoutMs);
    this.#runner = new ScriptRunner(connection, this.#latency, options.health);
    this.#availability = new Availability(connection, this.#runner, options, (failure) => {
      if (!failure) this.#sendQueued();
      else if (this.#backlog.size > 0) this.#goDown(failure, this.#backlog.oldest);
    });
  }

  run(command: Command): Results {
    const { breaker } = this.#availability;
    if (breaker.error) {
      breaker.keepProbing();
      return this.#fallBack(command, breaker.error);
    }
    if (this.#isBehind || this.#backlog.checkCount >= MAX_QUEUED_CHECKS) {
      this.#isOverrun = true;
      return this.#fallBack(command, OVERLOADED);
    }
    if (this.#turnEndsWith !== setImmediate) this.#startTurn();
    return new Promise((finish) => {
      const { operation, checks, keyPrefixes, turn = this.#turn } = command;
      this.#backlog.add({ operation, checks, keyPrefixes, turn, finish });
      if (this.#backlog.size === this.#batchSize) this.#sendQueued();
    });
  }

  /** Resolves once all that is queued or in flight now has its answer. */
  async flush(): Promise<void> {
    const pending = this.#inFlight.flatMap(({ call }) => call.commands).concat(this.#backlog.list());
    if (pending.length > 0) this.#startTurn();
    await Promise.all(pending.map(afterFinish));
    // A timer would keep a closed store in memory.
    if (this.#inFlight.length === 0 && this.#backlog.size === 0) this.#alarm.cancel();
  }

  /**
   * Half of the load is with Redis while Node works on the other half. A Cluster's shards overlap so anyway. The busier
   * Redis is, the more can gather before it runs out of work, and larger batches cost it less.
   */
  get #batchSize(): number {
    const halves = this.#load >= LEAST_LOAD_TO_HALVE && this.#connection.shard === undefined;
    const size = halves ? Math.ceil(this.#load / 2) : BATCH_COMMANDS;
    return Math.min(MAX_BATCH_COMMANDS, Math.max(size, this.#commandsInFlight));
  }

  #startTurn(): void {
    if (this.#turn.endedAt < Infinity) this.#turn = { endedAt: Infinity };
    this.#turnEndsWith = setImmediate;
    setImmediate(this.#endTurn);
    // In case that is lost.
    this.#alarm.ringBy(performance.now() + this.#options.timeoutMs);
  }

  readonly #endTurn = (): void => {
    if (this.#turnEndsWith) this.#turn.endedAt = performance.now();
    this.#turnEndsWith = undefined;
    this.#sendQueued();
  };

  #sendQueued(): void {
    this.#isBehind = false;
    if (this.#backlog.size === 0) return this.#restIfIdle();
    const availability = this.#availability.check(this.#backlog.oldest.keyPrefixes[0]);
    if (availability === "waiting") return void this.#alarm.ringBy(performance.now() + READY_POLL_MS);
    if (availability !== "ready") return this.#goDown(availability, this.#backlog.oldest);

    const { timeoutMs } = this.#options;
    // Under lasting overload this process's turns are slow too, so it keeps one timeout in hand.
    const mostMs = (this.#isOverrun ? MAX_TIMEOUTS - 1 : MAX_TIMEOUTS) * timeoutMs;
    while (this.#backlog.size > 0) {
      const waitedMs = performance.now() - this.#waitStartOf(this.#backlog.oldest);
      if (waitedMs + this.#latency.allowanceMs > mostMs) {
        // There is no time left for a whole round trip. That is no outage.
        const [job] = this.#backlog.take(1);
        job.finish(this.#fallBack(job, OVERLOADED));
      } else if (this.#checksInFlight < this.#room) {
        this.#startInGroups(this.#backlog.take(this.#batchSize, MAX_BATCH_CHECKS));
      } else {
        const isLong = waitedMs >= 0 && this.#backlog.checkCount > LOCAL_CHECKS_PER_MS * timeoutMs;
        this.#isBehind = isLong || waitedMs > timeoutMs;
        return;
      }
    }
    this.#isOverrun = false;
  }

  /** It opens by degrees, as this process's own stall can pass for distance until the next replies are in. */
  get #room(): number {
    const forDistance = CHECKS_IN_FLIGHT_PER_MS * this.#latency.ms;
    return Math.max(CHECKS_IN_FLIGHT, Math.min(forDistance, CHECKS_IN_FLIGHT + this.#checksAnswered / 2));
  }

  #waitStartOf({ turn }: Job): number {
    return Math.max(turn.endedAt, this.#availability.greetedAt ?? 0);
  }

  #startInGroups(jobs: Job[]): void {
    const { groupOf } = this.#connection;
    if (!groupOf) return this.#start(jobs);
    const whole = jobs.filter((job) => {
      if (!spansGroups(job, groupOf)) return true;
      job.finish(runApart(this.#options.store, job, groupOf, (part) => this.run(part)));
      return false;
    });
    for (const group of groupIntoScripts(whole, groupOf)) this.#start(group);
  }

  #start(jobs: Job[]): void {
    let checkCount = 0;
    for (const { checks } of jobs) checkCount += checks.length;
    const lastChance = this.#waitStartOf(jobs[0]) + MAX_TIMEOUTS * this.#options.timeoutMs;
    const call = new Call(jobs, lastChance, this.#checksInFlight > CHECKS_IN_FLIGHT / 4);
    const hasWrites = jobs.some(({ checks }) => checks[0] instanceof Write);
    if (hasWrites && this.#runner.keepsDeadlines && this.#connection.groupOf !== byKey)
      call.marker = markerBeside(jobs[0]);
    const batch = { call, checkCount, outcome: this.#runner.run(call), extended: false };
    this.#inFlight.push(batch);
    this.#commandsInFlight += jobs.length;
    this.#checksInFlight += checkCount;
    this.#alarm.ringBy(call.giveUpAt);
    batch.outcome.then(
      (results) => this.#onResults(batch, results),
      (error) => this.#onError(batch, error),
    );
  }

  #onResults(batch: Batch, results: Result[][]): void {
    const jobs = batch.call.commands;
    this.#options.fallback.note(jobs, results);
    this.#load = this.#commandsInFlight + this.#backlog.size;
    const isInTime = this.#retire(batch);
    for (let index = 0; index < jobs.length; index++) {
      const job = jobs[index];
      if (isInTime) job.finish(results[index]);
    }
    if (!this.#turnEndsWith) this.#sendQueued();
  }

  #onError(batch: Batch, error: Error): void {
    if (!this.#retire(batch)) return;
    const jobs = batch.call.commands;
    const route = this.#connection.regroup?.(error, jobs)
      ? (job: Command) => this.run(job)
      : this.#connection.detourFor?.(error);
    if (!route) return this.#fail(batch, error, !didNotRun(error));
    for (const job of jobs) job.finish(route(job));
    this.#sendQueued();
  }

  #checkDeadlines(stalledMs: number): void {
    const now = performance.now();
    const { timeoutMs } = this.#options;
    for (const batch of [...this.#inFlight]) {
      const { call } = batch;
      if (call.giveUpAt <= now && stalledMs > 0 && !batch.extended) {
        batch.extended = true;
        call.giveUpAt = now + Math.min(stalledMs, timeoutMs);
        call.lastChance = Math.max(call.lastChance, call.giveUpAt);
      }
      if (call.giveUpAt > now) this.#alarm.ringBy(call.giveUpAt);
      else if (this.#retire(batch)) {
        this.#fail(batch, new Error(`Redis did not answer within ${timeoutMs} ms`), true);
      }
    }
    this.#availability.excuseStall(stalledMs);
    this.#endTurn();
  }

  /** Returns whether the batch was still awaited. */
  #retire(batch: Batch): boolean {
    const index = this.#inFlight.indexOf(batch);
    if (index < 0) return false;
    this.#inFlight.splice(index, 1);
    this.#commandsInFlight -= batch.call.commands.length;
    this.#checksInFlight -= batch.checkCount;
    this.#checksAnswered = this.#inFlight.length > 0 ? this.#checksAnswered + batch.checkCount : 0;
    return true;
  }

  #restIfIdle(): void {
    if (this.#inFlight.length === 0) this.#alarm.rest();
  }

  #fail({ call, outcome }: Batch, error: Error, mayHaveRun: boolean): void {
    call.abandon();
    const isBack = (): boolean => !this.#availability.breaker.error && this.#connection.state() === "ready";
    const fate: Fate<Result[][]> = outcome.catch(async (late) =>
      didNotRun(late) || (await leftNoMarker(call, this.#runner, isBack)) ? "not-run" : "unknown",
    );
    for (const [index, job] of call.commands.entries()) {
      job.finish(this.#fallBack(job, error, mayHaveRun ? fateOfPart(fate, index) : undefined));
    }
    this.#goDown(error, call.commands[0]);
  }

  #goDown(error: Error, { keyPrefixes }: Command): void {
    const cause = explained(error);
    this.#isBehind = false;
    for (const job of this.#backlog.take()) job.finish(this.#fallBack(job, cause));
    this.#restIfIdle();
    this.#availability.goDown(cause, keyPrefixes[0]);
  }

  #fallBack({ operation, checks }: Command, cause: Error, fate?: Fate<Result[]>): Results {
    return this.#options.fallback.answer(operation, checks, cause, fate);
  }
}

function afterFinish(job: Job): Promise<void> {
  const { finish } = job;
  return new Promise((resolve) => {
    job.finish = (result) => {
      finish(result);
      Promise.allSettled([result]).then(() => resolve());
    };
  });
}
