// Keys to try a server out with. Some servers take a script whose keys belong to several of their shards, and write
// them all on one. So one script writes a sample, and plain reads then look for each key where it belongs.
import { randomBytes } from "node:crypto";
import type { Command } from "../command.ts";
import { byKey } from "./grouping.ts";
import { probeFor } from "./probe.ts";

/** With two shards, this many keys are all on one by chance once in eight million. */
export const SAMPLE_SIZE = 24;
const SAMPLE_LASTS_MS = 10_000;

/** As long as a caller's digest. */
export const randomName = (): string => randomBytes(8).toString("hex");

/** The key prefix of a caller who does not exist, in the same store as this one. */
export const randomCallerBeside = (keyPrefix: string): string =>
  keyPrefix.replace(/{[^{]*$/, `{${randomName()}}:`);

export const sampleWrite = (keyPrefix: string, recordName = "probe"): Command =>
  probeFor(keyPrefix, recordName, SAMPLE_LASTS_MS);

export const keyOf = (write: Command): string => byKey(write, 0) as string;
