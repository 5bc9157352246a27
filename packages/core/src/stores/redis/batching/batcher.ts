import type { Result, Results, Store } from "../../contract.ts";
import { performance, setImmediate } from "../../real-time.ts";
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
import { type Batch, InFlight } from "./in-flight.ts";
import { leftNoMarker, markerBeside } from "./marker.ts";
import { Latency, MAX_TIMEOUTS } from "./patience.ts";
import { Call, ScriptRunner } from "./script-runner.ts";

/** A batch this size goes at once, without waiting for the turn to end, so that Node and Redis work at the same time. */
const BATCH_COMMANDS = 32;
/** A smaller load is not worth halving, as each script has a cost of its own. */
const LEAST_LOAD_TO_HALVE = 8;
/** At each reply. One that comes right behind another finds too little load, as the callers have yet to ask again. */
const LOAD_DECAY = 0.97;
const MAX_BATCH_COMMANDS = 128;
/** Keeps a script, during which Redis serves nobody else, to about a millisecond. */
const MAX_BATCH_CHECKS = 256;
const MAX_QUEUED_CHECKS = 250_000;
/** About how fast the fallback answers. Once a turn has ended, no more join a queue that it could not clear in a timeout. */
const LOCAL_CHECKS_PER_MS = 128;
const MAX_GATHER_MS = 1;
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

/** Sends commands to one server in batches, and sees that each is answered in time and charged at most once. */
export class Batcher {
  readonly #connection: Connection;
  readonly #options: BatcherOptions;
  readonly #latency: Latency;
  readonly #runner: ScriptRunner;
  readonly #availability: Availability;
  readonly #alarm = new Alarm((stalledMs) => this.#checkDeadlines(stalledMs));
  readonly #backlog = new Backlog();
  readonly #inFlight = new InFlight();
  /** The most commands that were queued or in flight when one of the last replies came. */
  #load = 0;
  /** The queue is so old or so long that a newcomer would wait in vain. */
  #isBehind = false;
  /** Newcomers have been turned away since the queue was last empty. */
  #isOverrun = false;

  /** The latest turn in which a command was queued. What is queued is sent as it ends. */
  #turn: Turn = { waitsFrom: 0 };
  #turnStartedAt = 0;
  /** How many commands were left to wait for more. */
  #gathered = 0;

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
    if (this.#isBehind || this.#backlog.checkCount >= MAX_QUEUED_CHECKS) return this.#turnAway(command);
    if (!this.#isGathering) this.#startTurn();
    return new Promise((finish) => {
      const { operation, checks, keyPrefixes, turn = this.#turn } = command;
      this.#backlog.add({ operation, checks, keyPrefixes, turn, finish });
      if (this.#backlog.size === this.#batchSize) this.#sendQueued();
    });
  }

  /** Resolves once all that is queued or in flight now has its answer. */
  async flush(): Promise<void> {
    const pending = this.#inFlight.waitingJobs().concat(this.#backlog.list());
    await Promise.all(pending.map(afterFinish));
    // A timer would keep a closed store in memory.
    if (this.#inFlight.isEmpty && this.#backlog.size === 0) this.#alarm.cancel();
  }

  /**
   * How many commands go without waiting for the turn to end. Half of the load is with Redis while Node works on the
   * other half. A Cluster's shards overlap so anyway.
   */
  get #batchSize(): number {
    const { commandCount } = this.#inFlight;
    if (this.#load < LEAST_LOAD_TO_HALVE || this.#connection.shard !== undefined)
      return Math.min(MAX_BATCH_COMMANDS, Math.max(BATCH_COMMANDS, commandCount));
    // While Redis has work, a split would only leave a stray few, who come back together and cost a script each time.
    const hasWork = commandCount >= this.#load / 4;
    return hasWork ? MAX_BATCH_COMMANDS : Math.min(MAX_BATCH_COMMANDS, Math.ceil(this.#load / 2));
  }

  #startTurn(): void {
    this.#turn = { waitsFrom: Infinity };
    this.#turnStartedAt = performance.now();
    setImmediate(this.#endTurn);
  }

  get #isGathering(): boolean {
    return this.#turn.waitsFrom === Infinity;
  }

  readonly #endTurn = (): void => {
    // A turn that takes over a timeout is this process's own stall, which must not cost its commands their round trip.
    this.#turn.waitsFrom = Math.max(this.#turnStartedAt, performance.now() - this.#options.timeoutMs);
    this.#sendOrGather(false);
  };

  /** Under load, a few commands are not worth a script. They wait for the next reply, or for as long as others join them. */
  #sendOrGather(isAfterReply: boolean): void {
    const { size } = this.#backlog;
    // A Cluster's shard gets only a part of what comes.
    const isBusy = this.#load >= BATCH_COMMANDS && this.#connection.shard === undefined;
    const isFew = isBusy && size > 0 && size < this.#load / 2;
    const mayWait = isFew && performance.now() < this.#waitStartOf(this.#backlog.oldest) + MAX_GATHER_MS;
    const hasGrown = size !== this.#gathered;
    this.#gathered = mayWait ? size : 0;
    if (mayWait && this.#inFlight.commandCount > 0) return;
    if (mayWait && (hasGrown || isAfterReply)) this.#startTurn();
    else this.#sendQueued();
  }

  #sendQueued(): void {
    const backlog = this.#backlog;
    this.#isBehind = false;
    if (backlog.size === 0) return this.#restIfIdle();
    const availability = this.#availability.check(backlog.oldest.keyPrefixes[0]);
    if (availability === "waiting") return void this.#alarm.ringBy(performance.now() + READY_POLL_MS);
    if (availability !== "ready") return this.#goDown(availability, backlog.oldest);

    const { timeoutMs } = this.#options;
    // Under lasting overload, one timeout is kept in hand.
    const mostMs = (this.#isOverrun ? MAX_TIMEOUTS - 1 : MAX_TIMEOUTS) * timeoutMs;
    while (backlog.size > 0) {
      const now = performance.now();
      const waitedMs = now - this.#waitStartOf(backlog.oldest);
      // It needs time for a whole round trip.
      if (waitedMs + this.#latency.allowanceMs > mostMs) {
        this.#shedOldest();
      } else if (this.#inFlight.hasRoom(this.#latency.ms)) {
        this.#startInGroups(backlog.take(MAX_BATCH_COMMANDS, MAX_BATCH_CHECKS), now);
      } else {
        const isLong = waitedMs >= 0 && backlog.checkCount > LOCAL_CHECKS_PER_MS * timeoutMs;
        this.#isBehind = isLong || waitedMs > timeoutMs;
        return;
      }
    }
    this.#isOverrun = false;
  }

  /**
   * Under lasting overload this process is slow too: its timers are late, and a turn may pass before an answer is
   * seen. So whoever is turned away also sees to it that those who came long before have their answers.
   */
  #turnAway(command: Command): Results {
    this.#isOverrun = true;
    const { timeoutMs } = this.#options;
    const now = performance.now();
    while (this.#backlog.size > 0 && now - this.#waitStartOf(this.#backlog.oldest) > timeoutMs)
      this.#shedOldest();
    for (const batch of this.#inFlight.batches) {
      const { giveUpAt, lastChance } = batch.call;
      if (now < giveUpAt || now < lastChance - 2 * timeoutMs) break;
      this.#answerWithout(batch, OVERLOADED, true);
    }
    return this.#fallBack(command, OVERLOADED);
  }

  /** That is no outage. */
  #shedOldest(): void {
    const [job] = this.#backlog.take(1);
    job.finish(this.#fallBack(job, OVERLOADED));
  }

  #waitStartOf({ turn }: Job): number {
    return Math.max(turn.waitsFrom, this.#availability.greetedAt ?? 0);
  }

  #startInGroups(jobs: Job[], now: number): void {
    const { groupOf } = this.#connection;
    if (!groupOf) return this.#start(jobs, now);
    const whole = jobs.filter((job) => {
      if (!spansGroups(job, groupOf)) return true;
      job.finish(runApart(this.#options.store, job, groupOf, (part) => this.run(part)));
      return false;
    });
    for (const group of groupIntoScripts(whole, groupOf)) this.#start(group, now);
  }

  #start(jobs: Job[], now: number): void {
    let checkCount = 0;
    let hasWrites = false;
    for (const { checks } of jobs) {
      checkCount += checks.length;
      hasWrites ||= checks[0] instanceof Write;
    }
    const lastChance = Math.min(now, this.#waitStartOf(jobs[0])) + MAX_TIMEOUTS * this.#options.timeoutMs;
    const call = new Call(jobs, lastChance, this.#inFlight.isBusy);
    if (hasWrites && this.#runner.keepsDeadlines && this.#connection.groupOf !== byKey)
      call.marker = markerBeside(jobs[0]);
    const batch = { call, checkCount, outcome: this.#runner.run(call), extended: false, isAnswered: false };
    this.#inFlight.add(batch);
    this.#alarm.ringBy(call.giveUpAt);
    batch.outcome.then(
      (results) => this.#onResults(batch, results),
      (error) => this.#onError(batch, error),
    );
  }

  #onResults(batch: Batch, results: Result[][]): void {
    const jobs = batch.call.commands;
    this.#options.fallback.note(jobs, results);
    this.#load = Math.max(this.#inFlight.commandCount + this.#backlog.size, this.#load * LOAD_DECAY);
    this.#inFlight.remove(batch);
    if (!batch.isAnswered)
      for (let index = 0; index < jobs.length; index++) jobs[index].finish(results[index]);
    if (!this.#isGathering) this.#sendOrGather(true);
  }

  #onError(batch: Batch, error: Error): void {
    if (!this.#inFlight.remove(batch)) return;
    if (batch.isAnswered) return this.#sendQueued();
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
    for (const batch of [...this.#inFlight.batches]) {
      const { call } = batch;
      if (call.giveUpAt <= now && stalledMs > 0 && !batch.extended) {
        batch.extended = true;
        call.giveUpAt = now + Math.min(stalledMs, timeoutMs);
        call.lastChance = Math.max(call.lastChance, call.giveUpAt);
      }
      if (call.giveUpAt > now) this.#alarm.ringBy(call.giveUpAt);
      else if (this.#inFlight.remove(batch)) {
        this.#fail(batch, new Error(`Redis did not answer within ${timeoutMs} ms`), true);
      }
    }
    this.#availability.excuseStall(stalledMs);
    this.#sendQueued();
  }

  #restIfIdle(): void {
    if (this.#inFlight.isEmpty) this.#alarm.rest();
  }

  #fail(batch: Batch, error: Error, mayHaveRun: boolean): void {
    this.#answerWithout(batch, error, mayHaveRun);
    this.#goDown(error, batch.call.commands[0]);
  }

  #answerWithout(batch: Batch, error: Error, mayHaveRun: boolean): void {
    if (batch.isAnswered) return;
    batch.isAnswered = true;
    const { call, outcome } = batch;
    call.abandon();
    const isBack = (): boolean => !this.#availability.breaker.error && this.#connection.state() === "ready";
    const fate: Fate<Result[][]> = outcome.catch(async (late) =>
      didNotRun(late) || (await leftNoMarker(call, this.#runner, isBack)) ? "not-run" : "unknown",
    );
    for (const [index, job] of call.commands.entries()) {
      job.finish(this.#fallBack(job, error, mayHaveRun ? fateOfPart(fate, index) : undefined));
    }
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
