import { performance } from "../real-time.ts";
import { Alarm } from "./alarm.ts";
import type { Health } from "./health.ts";

const PROBE_EVERY_MS = 200;

/** Remembers that a server is down, so that no request waits on it, and has it probed until it is back. */
export class Breaker {
  /** The cause of the outage, while there is one. */
  error: Error | undefined;
  #downSince = 0;
  readonly #health: Health;
  readonly #shard: string | undefined;
  readonly #alarm: Alarm;

  /** `probe` tries the server, and calls `recover` if it works. It returns whether trying again is of any use. */
  constructor(health: Health, shard: string | undefined, probe: () => boolean) {
    this.#health = health;
    this.#shard = shard;
    this.#alarm = new Alarm(() => {
      if (probe() && this.error) this.keepProbing();
    });
  }

  trip(error: Error): void {
    if (this.error) return;
    this.error = error;
    this.#downSince = performance.now();
    this.keepProbing();
    this.#health.wentDown(error, this.#shard);
  }

  keepProbing(): void {
    this.#alarm.ringBy(performance.now() + PROBE_EVERY_MS).rest();
  }

  recover(): void {
    if (!this.error) return;
    this.error = undefined;
    this.#alarm.cancel();
    this.#health.cameBack(Math.round(performance.now() - this.#downSince), this.#shard);
  }
}
