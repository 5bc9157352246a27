import { performance } from "../../real-time.ts";
import type { Connection, Route } from "../batching/connection.ts";
import type { KeyGroup } from "../batching/grouping.ts";
import { keyOf, randomCallerBeside, SAMPLE_SIZE, sampleWrite } from "../batching/sample.ts";
import { Call, type ScriptRunner } from "../batching/script-runner.ts";
import type { Command } from "../command.ts";
import type { Argument, ConnectionState, Endpoint } from "../drivers/driver.ts";
import { KeyRefused } from "../errors.ts";
import type { Topology } from "./topology.ts";

const REDIRECTION = /^(MOVED|ASK|TRYAGAIN) /;
/** After a script that spanned slots was turned away, each slot has its own for this long. */
const SLOT_BY_SLOT_MS = 100;
/** A trial can fail by chance, while a slot moves. */
const NEXT_TRIAL_MS = 60_000;
/** Bounds the search for a sample, on a shard that has very few slots. */
const MAX_DRAWS = 4096;

/**
 * Straight to one shard. Through the Cluster client, a script of several keys would be retried for as long as its
 * slot is moving; here it is turned away at once, and takes the detour.
 *
 * A script may declare the keys of one slot only, but Redis lets it use any key that the server has. Where a trial
 * bears that out, one script serves all of the shard's slots.
 */
export class ShardConnection implements Connection {
  readonly shard: string;
  readonly #topology: Topology;
  readonly #detour: Route;
  readonly #bySlot: KeyGroup = ({ keyPrefixes }, index) => this.#topology.slotOf(keyPrefixes[index]);
  #node: Endpoint | undefined;
  /** From when a script may span slots. */
  #spansFrom = Infinity;
  #nextTrial: { at: number; run(): Promise<void> } | undefined;

  constructor(topology: Topology, address: string, detour: Route) {
    this.shard = address;
    this.#topology = topology;
    this.#detour = detour;
  }

  get groupOf(): KeyGroup | undefined {
    const now = performance.now();
    if (this.#nextTrial && now >= this.#nextTrial.at) this.#nextTrial.run().catch(() => {});
    return now >= this.#spansFrom ? undefined : this.#bySlot;
  }

  state(): ConnectionState {
    if (this.#node?.state() === "ready") return "ready";
    const topology = this.#topology;
    if (topology.driver.state() === "closed") return "closed";
    // The client replaces a node's connection when it closes.
    this.#node = topology.map.node(this.shard);
    if (!this.#node) topology.refresh();
    const state = this.#node?.state() ?? "down";
    return state === "closed" ? "down" : state;
  }

  send(name: string, args: Argument[]): Promise<unknown> {
    return (this.#node as Endpoint).send(name, args);
  }

  /** The router has seen to it that each command keeps to one slot. */
  spansSlots(commands: readonly Command[]): boolean {
    const first = this.#bySlot(commands[0], 0);
    return commands.some((command) => this.#bySlot(command, 0) !== first);
  }

  /** It runs again after each outage, in case the outage came of spanning slots. */
  async inspect(runner: ScriptRunner, keyPrefix: string): Promise<void> {
    this.#spansFrom = Infinity;
    this.#nextTrial = undefined;
    try {
      if (await this.#keepsSample(runner, keyPrefix)) this.#spansFrom = 0;
    } catch (error) {
      // A refusal may be in any words. If the server itself is in trouble, the next command shows that.
      if (this.state() !== "ready") throw error;
    }
    if (this.#spansFrom === 0) return;
    this.#nextTrial = { at: performance.now() + NEXT_TRIAL_MS, run: () => this.inspect(runner, keyPrefix) };
  }

  regroup(error: Error, commands: readonly Command[]): boolean {
    if (!(error instanceof KeyRefused || REDIRECTION.test(error.message)) || !this.spansSlots(commands))
      return false;
    this.#spansFrom = Math.max(this.#spansFrom, performance.now() + SLOT_BY_SLOT_MS);
    return true;
  }

  detourFor(error: Error): Route | undefined {
    return REDIRECTION.test(error.message) ? this.#detour : undefined;
  }

  hasMoved(keyPrefix: string): boolean {
    this.#topology.refresh();
    return this.#topology.ownerOf(keyPrefix) !== this.shard;
  }

  async #keepsSample(runner: ScriptRunner, keyPrefix: string): Promise<boolean> {
    const writes: Command[] = [];
    for (let draws = 0; draws < MAX_DRAWS && writes.length < SAMPLE_SIZE; draws++) {
      const prefix = randomCallerBeside(keyPrefix);
      if (this.#topology.ownerOf(prefix) === this.shard) writes.push(sampleWrite(prefix));
    }
    if (writes.length < SAMPLE_SIZE) return false;
    await runner.run(new Call(writes), false);
    const keys = writes.map(keyOf);
    const [values] = await Promise.all(
      ["mget", "del"].map((name) => Promise.all(keys.map((key) => this.send(name, [key])))),
    );
    return !values.flat().includes(null);
  }
}
