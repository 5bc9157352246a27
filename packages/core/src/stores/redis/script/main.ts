// The script that Redis runs: it reads a batch's records, has the kernel carry out each request in turn, and writes
// what changed.
import { Format, type HeaderFields, type ReplyHeaderFields, ReplyStatus } from "../wire-layout.ts";
import { batch } from "./batch.ts";
import { runLongPath } from "./long-path.ts";
import { ARGV, KEYS, pack, redis, table, tonumber, unpackBytes } from "./lua.ts";
import { writePlainRecords } from "./plain-records.ts";
import { readQuota } from "./quota.ts";
import { readStarts } from "./reading.ts";
import { runShortPath } from "./short-path.ts";

function replyHeader(now: number, status: ReplyStatus): string {
  return pack<ReplyHeaderFields>(Format.ReplyHeader, now, status);
}

export function main(): string {
  const request = ARGV[0];
  let [deadline, now, firstGeneration, mayBeLong, quotasOffset, at] = unpackBytes<HeaderFields>(
    Format.Header,
    request,
    1,
  );
  if (now === 0) {
    const time = redis.pcall<string[]>("TIME") as string[];
    if (time[0] === undefined) return replyHeader(now, ReplyStatus.NoClock);
    now = tonumber(time[0]) * 1000 + Math.floor(tonumber(time[1]) / 1000);
  }
  // The sender has given up on this batch, or soon will.
  if (now >= deadline) return replyHeader(now, ReplyStatus.TooLate);
  batch.now = now;
  batch.generation = firstGeneration;
  batch.request = request;
  batch.checksEnd = quotasOffset + 1;

  // A script that spans slots declares its first key, and the others follow the request.
  if (ARGV.length > 1) {
    ARGV[0] = KEYS[0];
    batch.keys = ARGV;
  }
  batch.mayBeCut = mayBeLong === 1 || ARGV.length > 1;
  batch.stored = batch.mayBeCut ? readStarts() : redis.call("MGET", ...KEYS);
  if (batch.status !== ReplyStatus.Done) return replyHeader(now, batch.status);
  batch.values = [...batch.stored];
  batch.heads = [...batch.stored];
  // A table that starts at about its size is spared growing step by step.
  batch.reply = ["", "", "", ...batch.keys];

  const { checksEnd, reply } = batch;
  for (let quotaAt = checksEnd; quotaAt <= request.length; ) quotaAt = readQuota(request, quotaAt);
  while (at < checksEnd) {
    at = runShortPath(at);
    if (at < checksEnd) at = runLongPath(at);
  }

  // Writes come last, as a script that fails is not rolled back.
  reply[0] = replyHeader(now, batch.status);
  if (batch.status !== ReplyStatus.Done) return reply[0];
  writePlainRecords();
  batch.writeFullRecords?.();
  return table.concat(reply, "", 1, batch.replyLength);
}
