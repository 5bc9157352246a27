// Reads the script's replies, as wire-layout.ts lays them out.
import { alwaysCharges, spends } from "../../kernel/operations.ts";
import { lengthOfWindow } from "../../kernel/period.ts";
import { type Answer, type Counts, Verdict } from "../../kernel/types.ts";
import type { Check, Quota, Result } from "../contract.ts";
import { resultOf } from "../results.ts";
import type { Command } from "./command.ts";
import { type HeadFields, Stored } from "./stored-format.ts";
import { StructReader } from "./struct.ts";
import {
  Format,
  LONG_HEAD,
  type RemarksFields,
  type ReplyHeaderFields,
  type ReplyStatus,
  RUN,
  type RunFields,
  SPECIALS,
  type SpecialsFields,
} from "./wire-layout.ts";

/** A rule that used to be a `sliding-log` still has its callers' long logs in their records. */
export const withLongRecords = new WeakSet<Quota>();

export interface Reply {
  time: number;
  status: ReplyStatus;
  /** For each command, if the status is Done. */
  results(commands: readonly Command[]): Result[][];
}

export function decode(message: Buffer): Reply {
  const reader = new StructReader(message);
  const [time, status] = reader.read<ReplyHeaderFields>(Format.ReplyHeader);
  return { time, status, results: (commands) => readResults(reader, commands, time) };
}

// Scratch space. NaN makes the fields doubles from the start, so that V8 never has to change their layout.
const counts: Counts = { generation: 0, expiresAt: NaN, used: NaN, extra: NaN };
const answer: Answer = {
  verdict: 0,
  capacity: NaN,
  windowMs: NaN,
  used: NaN,
  waitMs: NaN,
  delayMs: NaN,
  banMs: NaN,
  alerts: 0,
};

function readResults(reader: StructReader, commands: readonly Command[], now: number): Result[][] {
  let charges = false;
  const readNext = (check: Check): Result =>
    resultOf(check, answer, counts, readAnswer(reader, check) && charges, now);
  const results: Result[][] = [];
  while (results.length < commands.length) {
    const { operation, checks } = commands[results.length];
    charges = spends(operation) || alwaysCharges(operation);
    if (reader.peekByte() === RUN) readRun(reader, checks[0], now, results);
    else results.push(checks.map(readNext));
  }
  return results;
}

/** A run has one answer, that of its last check. An earlier check had yet to see the cost of those after it, and had no wait. */
function readRun(reader: StructReader, check: Check, now: number, results: Result[][]): void {
  const [, length] = reader.read<RunFields>(Format.Run);
  readAnswer(reader, check);
  const { used, waitMs } = answer;
  const countsUsed = counts.used;
  for (let checksAfter = length - 1; checksAfter >= 0; checksAfter--) {
    answer.used = used - checksAfter * check.cost;
    answer.waitMs = checksAfter > 0 ? 0 : waitMs;
    counts.used = countsUsed - checksAfter * check.cost;
    results.push([resultOf(check, answer, counts, true, now)]);
  }
}

/** Fills in the answer and the counts, and returns whether its operation went ahead. */
function readAnswer(reader: StructReader, check: Check): boolean {
  const hasSpecials = reader.peekByte() === SPECIALS;
  if (hasSpecials) readSpecials(reader, check);
  const hasRemarks = reader.peekByte() <= Verdict.Blocked;
  const wentAhead = hasRemarks ? readRemarks(reader) : true;

  const hasExtra = reader.peekByte() === LONG_HEAD.charCodeAt(0);
  if (hasExtra) reader.skipByte();
  const [, generation, , expiresAt, used, extra] = reader.read<HeadFields>(
    hasExtra ? Stored.Head : Stored.ShortHead,
  );
  counts.generation = generation;
  counts.expiresAt = expiresAt;
  counts.used = used;
  counts.extra = hasExtra ? extra : 0;

  if (!hasRemarks) {
    answer.verdict = Verdict.Allowed;
    answer.used = counts.used + counts.extra;
    answer.waitMs = 0;
  }
  if (!hasSpecials) {
    answer.delayMs = answer.banMs = answer.alerts = 0;
    answer.capacity = check.quota.capacity;
    answer.windowMs = lengthOfWindow(check.quota, counts);
  }
  return wentAhead;
}

function readRemarks(reader: StructReader): boolean {
  const [verdict, wentAhead, used, waitMs] = reader.read<RemarksFields>(Format.Remarks);
  answer.verdict = verdict;
  answer.used = used;
  answer.waitMs = waitMs;
  return wentAhead === 1;
}

function readSpecials(reader: StructReader, { quota }: Check): void {
  const [, delayMs, banMs, capacity, windowMs, alerts, isLong] = reader.read<SpecialsFields>(Format.Specials);
  answer.delayMs = delayMs;
  answer.banMs = banMs;
  answer.capacity = capacity;
  answer.windowMs = windowMs;
  answer.alerts = alerts;
  if (isLong) withLongRecords.add(quota);
}
