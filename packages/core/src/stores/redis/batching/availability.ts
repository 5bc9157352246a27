import { performance } from "../../real-time.ts";
import { Breaker } from "../../resilience/breaker.ts";
import type { Health } from "../../resilience/health.ts";
import { deniesCommand } from "../errors.ts";
import type { Connection } from "./connection.ts";
import { ConnectionWait } from "./patience.ts";
import { greetingFor, probeEveryCommand, probeFor } from "./probe.ts";
import { Call, type ScriptRunner } from "./script-runner.ts";

/** Whether commands can go to a server. It is greeted before the first one, and probed throughout an outage. */
export class Availability {
  readonly breaker: Breaker;
  /** When the server first answered. */
  greetedAt: number | undefined;
  readonly #connection: Connection;
  readonly #runner: ScriptRunner;
  readonly #timeoutMs: number;
  readonly #onProbed: (failure: Error | undefined) => void;
  #wait: ConnectionWait | undefined;
  /** A frozen server would pile up probes if each did not wait for the last one's reply. */
  #isProbing = false;
  /** Probes go to the keys of a caller whose command failed. */
  #failedPrefix = "";

  constructor(
    connection: Connection,
    runner: ScriptRunner,
    { health, timeoutMs }: { health: Health; timeoutMs: number },
    onProbed: (failure: Error | undefined) => void,
  ) {
    this.#connection = connection;
    this.#runner = runner;
    this.#timeoutMs = timeoutMs;
    this.#onProbed = onProbed;
    this.breaker = new Breaker(health, connection.shard, () => this.#tryAgain());
  }

  /**
   * Says whether a command for this caller can go now, has to wait, or has waited long enough. Nothing is handed to a
   * client that is not ready: it would queue the command and send it at any later time.
   */
  check(keyPrefix: string): "ready" | "waiting" | Error {
    const state = this.#connection.state();
    if (state === "ready" && this.greetedAt !== undefined) {
      this.#wait = undefined;
      return "ready";
    }
    if (state === "ready") this.#probe(keyPrefix);
    this.#wait ??= new ConnectionWait(this.#timeoutMs, this.greetedAt === undefined);
    if (!this.#wait.isOver(state, this.#runner.replies)) return "waiting";
    return new Error(state === "ready" ? "Redis did not answer" : "The Redis client is not connected");
  }

  excuseStall(stalledMs: number): void {
    this.#wait?.excuse(stalledMs);
  }

  goDown(cause: Error, keyPrefix: string): void {
    this.#wait = undefined;
    if (!this.breaker.error) this.#failedPrefix = keyPrefix;
    this.breaker.trip(cause);
  }

  /** Returns whether the server may yet come back. */
  #tryAgain(): boolean {
    const state = this.#connection.state();
    if (state === "closed") return false;
    if (this.#connection.hasMoved?.(this.#failedPrefix)) this.breaker.recover();
    else if (state === "ready") this.#probe(this.#failedPrefix);
    return true;
  }

  async #probe(keyPrefix: string): Promise<void> {
    if (this.#isProbing) return;
    this.#isProbing = true;
    const failure = await this.#tryOut(keyPrefix).catch((error: Error) =>
      // A greeting that is pointed elsewhere has been answered, and the commands will take the detour.
      !this.breaker.error && this.#connection.detourFor?.(error) ? undefined : error,
    );
    this.#isProbing = false;
    if (!failure) {
      this.greetedAt ??= performance.now();
      this.breaker.recover();
    }
    this.#onProbed(failure);
  }

  async #tryOut(keyPrefix: string): Promise<undefined> {
    const outage = this.breaker.error;
    await this.#connection.inspect?.(this.#runner, keyPrefix);
    if (deniesCommand(outage)) await probeEveryCommand(this.#connection, keyPrefix);
    // Only an answer in time ends an outage.
    if (outage) await this.#runner.run(new Call([probeFor(keyPrefix)]));
    else if (!this.#runner.knowsClock) await this.#runner.run(new Call([greetingFor(keyPrefix)]), false);
  }
}
