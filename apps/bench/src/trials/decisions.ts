import assert from "node:assert/strict";
import type { Contender, Figures } from "../harness/row.ts";
import { type Backend, backendFor, type Place } from "./backend.ts";
import { ipv4 } from "./callers.ts";
import { bytesInUse, cpuUs } from "./usage.ts";

/** A limiter's own call, and how to read its own answer, so that nothing is wrapped around it. */
export interface Subject<Key = string, Answer = unknown> {
  /** A synchronous call is never awaited. */
  sync?: boolean;
  decide(key: Key): Answer | Promise<Answer>;
  allowed(answer: Answer): boolean;
  used(answer: Answer): number;
  /** Runs its own checks once the timing is over. It may give another subject to read the counts through. */
  finish?(): Promise<Subject<Key, Answer> | undefined>;
}

export type Open<Key = string> = (backend: Backend | undefined, work: Work<Key>) => Promise<Subject<Key>>;

export interface Work<Key = string> {
  place: Place;
  keys: number;
  inFlight: number;
  keyOf: (index: number) => Key;
  /** Whether every timed decision is a refusal. Otherwise none is. */
  refused?: boolean;
  /** What a key that was sent so many times must have used. */
  used?: (sent: number) => number;
}

export const work = (place: Place, keys: number, inFlight = 1): Work => ({
  place,
  keys,
  inFlight,
  keyOf: ipv4,
});

const WATCHED_KEYS = 100;
/** In CPU time, so that contenders that start side by side all get their share. */
const WARM_UP_US = { memory: 200_000, redis: 700_000, cluster: 700_000 };

/** Times a limiter's decisions, on keys picked at random from a set that it has already seen once. */
export function decisions<Key>(open: Open<Key>, load: Work<Key>): Contender {
  return async () => {
    const backend = await backendFor(load.place);
    const subject = await open(backend, load);
    const sent = new Float64Array(Math.min(WATCHED_KEYS, load.keys));
    let allowed = 0;
    let chunk = backend ? 8 * load.inFlight : 512;

    function keyAt(index: number): Key {
      if (index < sent.length) sent[index]++;
      return load.keyOf(index);
    }

    function decideSync(keys: Key[]): void {
      for (let index = 0; index < keys.length; index++)
        if (subject.allowed(subject.decide(keys[index]))) allowed++;
    }

    async function decideAsync(keys: Key[], inFlight: number): Promise<void> {
      let next = 0;
      const lane = async () => {
        while (next < keys.length) if (subject.allowed(await subject.decide(keys[next++]))) allowed++;
      };
      await Promise.all(Array.from({ length: inFlight }, lane));
    }

    /** Keys are made before the clock starts: making one costs as much as a decision in memory. */
    async function time(
      count: number,
      indexOf: (place: number) => number,
      inFlight: number,
    ): Promise<number> {
      const keys = Array.from({ length: count }, (_, place) => keyAt(indexOf(place)));
      const start = performance.now();
      if (subject.sync) decideSync(keys);
      else {
        await decideAsync(keys, inFlight);
      }
      return performance.now() - start;
    }

    async function turn(ms: number): Promise<Figures> {
      const before = await backend?.usage();
      const end = performance.now() + ms;
      let count = 0;
      let spentMs = 0;
      allowed = 0;
      do {
        const chunkMs = await time(chunk, () => Math.floor(Math.random() * load.keys), load.inFlight);
        count += chunk;
        spentMs += chunkMs;
        // Fewer are in flight as a chunk ends, so on Redis it has to be long.
        if (backend && chunkMs < 20) chunk *= 2;
      } while (performance.now() < end);
      const after = await backend?.usage();
      assert.equal(allowed, load.refused ? 0 : count, `${allowed} of ${count} decisions were allowed.`);

      const speed = { rate: (1000 * count) / spentMs, time: (1e6 * spentMs) / count };
      if (!before || !after) return load.keys >= 100_000 ? { ...speed, bytes } : speed;
      const redisCpu = (after.cpuUs - before.cpuUs) / count;
      return { ...speed, redisCpu, redisCalls: (100 * (after.scriptCalls - before.scriptCalls)) / count };
    }

    async function verify(): Promise<void> {
      const reader = (await subject.finish?.()) ?? subject;
      for (let index = 0; index < sent.length; index++) {
        const used = reader.used(await reader.decide(keyAt(index)));
        assert.equal(
          used,
          load.used?.(sent[index]) ?? sent[index],
          `A key sent ${sent[index]} times used ${used}.`,
        );
      }
    }

    const empty = await bytesInUse();
    for (let first = 0; first < load.keys; first += 1000) {
      await time(Math.min(1000, load.keys - first), (place) => first + place, backend ? 64 : 1);
    }
    const bytes = ((await bytesInUse()) - empty) / load.keys;
    for (const warm = cpuUs() + WARM_UP_US[load.place]; cpuUs() < warm; ) await turn(50);
    return { turn, verify };
  };
}
