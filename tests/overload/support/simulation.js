// A Node process on a simulated clock. As in libuv, each turn runs timers, then reads input, then runs immediates,
// and only one new connection is accepted in a turn.
import { Gate } from "../../../packages/http/src/overload/gate.ts";

const TURN_MS = 0.005;
const READ_MS = 0.08;
const ACCEPT_MS = 0.08;
const REFUSE_MS = 0.06;

export class SimulatedLoop {
  time = 0;
  acceptMs = ACCEPT_MS;
  /** Node leaves this long between two runs of its timers. At 0, they stand in for a database's replies. */
  timerGapMs = 1;
  #timersRanAt = -Infinity;
  #idle = 0;
  #timers = [];
  #immediates = [];
  #jobs = [];
  /** What clients will send, in order: { at, connect, read }. `connect` says whether it needs a new connection. */
  #input = [];
  #backlog = [];
  #accepted;

  now = () => this.time;
  idleMs = () => this.#idle;
  nextTurn = (callback) => void this.#immediates.push(callback);
  afterPromises = (callback) => void this.#jobs.push(callback);
  after = (ms, callback) => {
    const timer = { at: Math.ceil(this.time + Math.max(1, ms)), callback };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => {
      this.#timers = this.#timers.filter((other) => other !== timer);
    };
  };

  work(ms) {
    this.time += ms;
  }

  /** Runs until nothing is left to do, or to `endAt`. */
  run(input = [], endAt = Infinity) {
    this.#input = [...this.#input, ...input].sort((a, b) => a.at - b.at);
    while (this.time < endAt && this.#rest(endAt)) {
      this.work(TURN_MS);
      if (this.#timersDueAt() <= this.time) this.#runTimers();
      this.#poll();
      for (const callback of this.#immediates.splice(0)) this.#call(callback);
    }
  }

  #timersDueAt() {
    return Math.max(this.#timers[0]?.at ?? Infinity, this.#timersRanAt + this.timerGapMs);
  }

  /** Those that fall due meanwhile wait for a later turn. */
  #runTimers() {
    for (const { time } = this; this.#timers[0]?.at <= time; ) this.#call(this.#timers.shift().callback);
    this.#timersRanAt = this.time;
  }

  #rest(endAt) {
    if (this.#immediates.length > 0 || this.#backlog.length > 0 || this.#accepted) return true;
    const next = Math.min(this.#timersDueAt(), this.#input[0]?.at ?? Infinity, endAt);
    if (next === Infinity) return false;
    this.#idle += Math.max(0, next - this.time);
    this.time = Math.max(next, this.time);
    return true;
  }

  #poll() {
    const readable = this.#accepted ? [this.#accepted] : [];
    while (this.#input[0]?.at <= this.time)
      (this.#input[0].connect() ? this.#backlog : readable).push(this.#input.shift());
    this.#accepted = this.#backlog.shift();
    if (this.#accepted) this.work(this.acceptMs);
    for (const { read } of readable) {
      this.work(READ_MS);
      this.#call(read);
    }
  }

  #call(callback) {
    callback();
    while (this.#jobs.length > 0) this.#jobs.shift()();
  }
}

/** Requests at random times, the same on each run. */
export function stream(perSecond, fromMs, toMs, fields = {}, seed = 1) {
  const requests = [];
  let state = seed * 7919;
  const gap = () => {
    state = (state * 48271) % 2147483647;
    return (-1000 / perSecond) * Math.log(state / 2147483647);
  };
  for (let at = fromMs + gap(); at < toMs; at += gap()) requests.push({ at, ...fields });
  return requests;
}

export const burst = (count, at, fields = {}) => Array.from({ length: count }, () => ({ at, ...fields }));

/**
 * Sends requests through a gate. Each is { at, key?, priority?, isNew?, before?, wait?, after?, thenWait? }: the last four are
 * its handler's milliseconds of CPU, of waiting, of CPU again and of waiting again. One that `streams` sends its headers before it waits, and one that `fails` never does.
 * Gives them with `startedAt` and `tookMs`, or `shedAt`.
 */
export function simulate(
  requests,
  { maxWaitMs = 100, maxInFlight = Infinity, acceptMs, timerGapMs = 1, pool = Infinity, meanwhile } = {},
) {
  const loop = new SimulatedLoop();
  loop.acceptMs = acceptMs ?? ACCEPT_MS;
  loop.timerGapMs = timerGapMs;
  const gate = new Gate(loop, { maxWaitMs, maxInFlight });
  const results = requests.map((request) => ({ key: "caller", priority: "normal", ...request }));

  const free = [];
  let unused = pool;

  function connect(request) {
    const open = request.isNew ? undefined : free.shift();
    request.connection = open ?? {};
    return request.isNew || (!open && unused-- <= 0);
  }

  function arrive(request) {
    const release = () => request.isNew || free.push(request.connection);
    const { key, priority, before = 0, wait = 0, after = 0, thenWait = 0 } = request;
    let progress;
    function goOn() {
      loop.work(after);
      if (thenWait > 0) loop.after(thenWait, end);
      else end();
    }
    function end() {
      if (!request.streams && !request.fails) progress?.begin();
      progress?.end();
      request.tookMs = loop.time - request.at;
      release();
      gate.finish();
    }
    function start(given) {
      progress = given;
      request.startedAt = loop.time;
      loop.work(before);
      if (request.streams) progress?.begin();
      if (wait === 0) goOn();
      else if (wait < Infinity) loop.after(wait, goOn);
      return true;
    }
    function shed() {
      request.shedAt = loop.time;
      loop.work(REFUSE_MS);
      release();
    }
    if (gate.tryStart()) start();
    else gate.wait({ key, priority, connection: request.connection, start, shed });
  }

  meanwhile?.(loop);
  loop.run(
    results.map((request) => ({
      at: request.at,
      connect: () => connect(request),
      read: () => arrive(request),
    })),
  );
  return results;
}
