import { ReplyStatus } from "../wire-layout.ts";
import { batch, type ScriptClaim } from "./batch.ts";
import { redis, string, sub } from "./lua.ts";

const enum Name {
  /** That of `:{digest}:`, which stands between the version and the rest of a key's name. */
  TagLength = 20,
}

/** A format 1 key, and the first 73 bytes of its value, which is all but a log. */
export interface OldKey {
  key: string;
  head: string;
}

/**
 * Looks for a format 1 key of the claim's caller. It has the same hash tag, so it is on this server. It is not
 * declared, as a script with several keys is turned away while their slot moves.
 */
export function readOldKey(claim: ScriptClaim, name: string): OldKey | undefined {
  const { keyIndex, quota } = claim;
  const own = batch.keys[keyIndex];
  const tagAt = -quota.recordNameLength - Name.TagLength;
  const key = `${sub(own, 1, tagAt - 2)}1${sub(own, tagAt, tagAt + Name.TagLength - 1)}${name}`;
  const head = redis.pcall("GETRANGE", key, "0", "72");
  if (typeof head === "string") return head === "" ? undefined : { key, head };
  if (string.match(head.err, "undeclared") !== undefined) batch.status = ReplyStatus.DeclareOldKeys;
}

/** Whether a caller who has no record has no format 1 key either, where a single read can tell. */
export function hasNoOldKey(claim: ScriptClaim): boolean {
  const { oldCounterName, oldStatusName } = claim.quota;
  return oldCounterName === oldStatusName && readOldKey(claim, oldCounterName) === undefined;
}
