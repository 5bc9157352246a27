import type { Connection } from "./batching/connection.ts";
import { byCaller, byKey, type KeyGroup } from "./batching/grouping.ts";
import { keyOf, randomCallerBeside, randomName, SAMPLE_SIZE, sampleWrite } from "./batching/sample.ts";
import { Call, type ScriptRunner } from "./batching/script-runner.ts";
import type { Command } from "./command.ts";
import type { Driver } from "./drivers/driver.ts";

const connections = new WeakMap<Driver, Connection>();

/** Stores on one client share what has been found out about its server. */
export function directConnection(driver: Driver): Connection {
  const connection = connections.get(driver) ?? new DirectConnection(driver);
  connections.set(driver, connection);
  return connection;
}

/** To whatever is behind one address: a single server, a master found through Sentinel, or a proxy with shards. */
class DirectConnection implements Connection {
  groupOf: KeyGroup | undefined;
  readonly state: Connection["state"];
  readonly send: Connection["send"];
  #inspection: Promise<void> | undefined;

  constructor(driver: Driver) {
    this.state = driver.state;
    this.send = driver.send;
  }

  inspect(runner: ScriptRunner, keyPrefix: string): Promise<void> {
    this.#inspection ??= this.#findShards(runner, keyPrefix).catch((error) => {
      this.#inspection = undefined;
      throw error;
    });
    return this.#inspection;
  }

  /** The sample has several keys of its first caller, and then a key for each of several callers. */
  async #findShards(runner: ScriptRunner, keyPrefix: string): Promise<void> {
    const prefixes = Array.from({ length: SAMPLE_SIZE }, () => randomCallerBeside(keyPrefix));
    const commands = [
      ...prefixes.map(() => sampleWrite(prefixes[0], randomName())),
      ...prefixes.map((prefix) => sampleWrite(prefix)),
    ];
    try {
      await runner.run(new Call(commands), false);
      const keys = commands.map(keyOf);
      const values = (await this.send("mget", keys)) as unknown[];
      this.send("del", keys).catch(() => {});
      const firstMissing = values.indexOf(null);
      if (firstMissing >= 0) this.groupOf = firstMissing < SAMPLE_SIZE ? byKey : byCaller;
    } catch (error) {
      if (!this.regroup(error as Error, commands)) throw error;
    }
  }

  regroup(error: Error, commands: readonly Command[]): boolean {
    if (!error.message.includes("CROSSSLOT")) return false;
    const spans = (groupOf: KeyGroup): boolean =>
      new Set(commands.flatMap((command) => command.checks.map((_, index) => groupOf(command, index)))).size >
      1;
    if (!spans(byKey)) return false;
    if (spans(byCaller)) this.groupOf ??= byCaller;
    else this.groupOf = byKey;
    return true;
  }
}
