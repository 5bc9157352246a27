import { Anchor, Kind, Operation } from "../../../kernel/types.ts";
import type { Quota } from "../../contract.ts";
import type { Command } from "../command.ts";
import type { Endpoint } from "../drivers/driver.ts";

const PROBE_QUOTA: Quota = {
  name: "probe",
  kind: Kind.FixedWindow,
  limit: 0,
  capacity: 0,
  windowMs: 1,
  maxDelayMs: 0,
  anchor: Anchor.Clock,
  shadow: false,
  ban: undefined,
  overage: 0,
  alertAt: undefined,
  calendar: undefined,
  recordName: "probe",
  counterName: "fw:1ms",
  ownCounterName: "fw:1ms",
  onStoreError: "open",
};

/** A probe writes, since a Redis that is full or read-only still answers reads. Its key lasts for `durationMs`. */
export function probeFor(keyPrefix: string, recordName = "probe", durationMs = 1): Command {
  const check = { quota: { ...PROBE_QUOTA, recordName }, key: "", cost: 0, durationMs };
  return { operation: Operation.Block, checks: [check], keyPrefixes: [keyPrefix] };
}

/** Changes nothing. It loads the script, and its reply tells the server's time, without which no deadline can be set. */
export function greetingFor(keyPrefix: string): Command {
  return { ...probeFor(keyPrefix), operation: Operation.Peek };
}

const EVERY_COMMAND = `local key = KEYS[1]
redis.call("SET", key, "", "PX", 1000) redis.call("SETRANGE", key, 0, "x") redis.call("PEXPIRE", key, 1000)
redis.call("MGET", key) redis.call("GETRANGE", key, 0, 0) redis.call("DEL", key)`;

/** A probe needs fewer commands than some decisions do, so it would pass while those go on failing. */
export function probeEveryCommand(endpoint: Endpoint, keyPrefix: string): Promise<unknown> {
  return endpoint.send("eval", [EVERY_COMMAND, "1", `${keyPrefix}probe-commands`]);
}
