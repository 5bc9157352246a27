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
  #idle = 0;
  #timers = [];
  #immediates = [];
  #jobs = [];
  /** What clients will send, in order: { at, isNew, read }. */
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
      // Timers that fall due meanwhile run too, so back-to-back work keeps the loop from its input.
      while (this.#timers[0]?.at <= this.time) this.#call(this.#timers.shift().callback);
      this.#poll();
      for (const callback of this.#immediates.splice(0)) this.#call(callback);
    }
  }

  #rest(endAt) {
    if (this.#immediates.length > 0 || this.#backlog.length > 0 || this.#accepted) return true;
    const next = Math.min(this.#timers[0]?.at ?? Infinity, this.#input[0]?.at ?? Infinity, endAt);
    if (next === Infinity) return false;
    this.#idle += Math.max(0, next - this.time);
    this.time = Math.max(next, this.time);
    return true;
  }

  #poll() {
    const readable = this.#accepted ? [this.#accepted] : [];
    while (this.#input[0]?.at <= this.time)
      (this.#input[0].isNew ? this.#backlog : readable).push(this.#input.shift());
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
 * Sends requests through a gate. Each is { at, key?, priority?, isNew?, before?, wait?, after? }: the last three are
 * its handler's milliseconds of CPU, of waiting, and of CPU again. Gives them with `startedAt` and `tookMs`, or `shedAt`.
 */
export function simulate(requests, { maxWaitMs = 100, maxInFlight = Infinity, acceptMs, meanwhile } = {}) {
  const loop = new SimulatedLoop();
  loop.acceptMs = acceptMs ?? ACCEPT_MS;
  const gate = new Gate(loop, { maxWaitMs, maxInFlight });
  const results = requests.map((request) => ({ key: "caller", priority: "normal", ...request }));

  function arrive(request) {
    const { key, priority, before = 0, wait = 0, after = 0 } = request;
    function end() {
      loop.work(after);
      request.tookMs = loop.time - request.at;
      gate.finish();
    }
    function start() {
      request.startedAt = loop.time;
      loop.work(before);
      if (wait === 0) end();
      else if (wait < Infinity) loop.after(wait, end);
      return true;
    }
    function shed() {
      request.shedAt = loop.time;
      loop.work(REFUSE_MS);
    }
    if (gate.tryStart()) start();
    else gate.wait({ key, priority, start, shed });
  }

  meanwhile?.(loop);
  loop.run(results.map((request) => ({ at: request.at, isNew: request.isNew, read: () => arrive(request) })));
  return results;
}
