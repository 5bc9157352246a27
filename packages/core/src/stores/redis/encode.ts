// Writes the script's requests, as wire-layout.ts lays them out.
import { randomInt } from "node:crypto";
import { carriesUntil, isBucket } from "../../kernel/carry-over.ts";
import { decides, followsUp, spends } from "../../kernel/operations.ts";
import { Kind, Operation } from "../../kernel/types.ts";
import type { Check, Quota, Receipt } from "../contract.ts";
import type { Command } from "./command.ts";
import { withLongRecords } from "./decode.ts";
import { KeyList } from "./key-list.ts";
import { oldKeysOf, oldNameOf } from "./key-names.ts";
import { StructWriter } from "./struct.ts";
import {
  type CheckFields,
  type DetailsFields,
  type Flag,
  Format,
  type FormerFields,
  type HeaderFields,
  Mark,
  type PeriodFields,
  type QuotaFields,
  type ReceiptFields,
  RUN,
  type RunFields,
} from "./wire-layout.ts";

export interface Request {
  keys: string[];
  payload: Buffer;
}

/** What a server needs beyond the usual. */
export interface Quirks {
  /** For one on which scripts may not read the clock: the time to decide by. */
  senderTime?: number;
  /** For one that has answered `DeclareOldKeys`. */
  declareOldKeys?: boolean;
}

const writer = new StructWriter();
const flag = (value: unknown): Flag => (value ? 1 : 0);

/** Counting on from a random start makes it most unlikely that a counter has the generation of the one before it. */
let nextGeneration = randomInt(65_536);

/**
 * Each key and each quota is sent once, however many checks use it. The deadline starts as 0. Calendar periods are
 * those at `serverTime`.
 */
export function encode(
  commands: readonly Command[],
  serverTime: number,
  { senderTime = 0, declareOldKeys }: Quirks = {},
): Request {
  const keyList = new KeyList();
  const keys = keyList.names;
  const quotas: Quota[] = [];
  const firstGeneration = nextGeneration;
  writer.write<HeaderFields>(Format.Header, [0, 0, 0, 0, 0]);

  let runEnd = 0;
  for (let place = 0; place < commands.length; place++) {
    const { operation, checks, keyPrefixes } = commands[place];
    nextGeneration = (nextGeneration + checks.length) % 65_536;
    for (let index = 0; index < checks.length; index++) {
      const check = checks[index];
      const { quota } = check;
      const keyIndex = keyList.indexOf(keyPrefixes[index], quota.recordName);
      const knownAt = quotas.indexOf(quota);
      const quotaIndex = knownAt < 0 ? quotas.push(quota) - 1 : knownAt;
      const details = detailsOf(check);
      const calendar = check.calendar ?? quota.calendar;
      let marks = index === checks.length - 1 ? Mark.Last : 0;
      if (details) marks += Mark.HasDetails;
      if (calendar) marks += Mark.HasPeriod;
      if (!details && isPlain(commands[place], check) && needsOnlyCounter(quota, serverTime))
        marks += Mark.Plain;
      if (marks === Mark.Plain + Mark.Last && place >= runEnd && spends(operation)) {
        runEnd = endOfRun(commands, place);
        if (runEnd - place >= SHORTEST_RUN) writeRun(runEnd - place, quotaIndex, keyIndex, check.cost);
      }
      writer.write<CheckFields>(Format.Check, [operation + marks, quotaIndex, keyIndex, check.cost]);
      if (details) writer.write(Format.Details, details);
      if (check.shownKey) writer.writeText(check.shownKey);
      if (calendar) writePeriod(calendar, serverTime);
      if (followsUp(operation)) writeReceipt(check.receipt);
    }
  }
  const quotasOffset = writer.length;
  for (const quota of quotas) writeQuota(quota, serverTime);
  if (declareOldKeys) keys.push(...new Set(commands.flatMap(oldKeysOf)));
  const mayBeLong = quotas.some((quota) => quota.kind === Kind.SlidingLog || withLongRecords.has(quota));
  return {
    keys,
    payload: writer.finish<HeaderFields>(Format.Header, [
      0,
      senderTime,
      firstGeneration,
      flag(mayBeLong),
      quotasOffset,
    ]),
  };
}

/** A run that does not fit costs Redis one check more. */
const SHORTEST_RUN = 4;

/** The index after the last command in a row that equals this one. A bucket has no runs, as its figures do not step by the cost. */
function endOfRun(commands: readonly Command[], start: number): number {
  const { operation, checks, keyPrefixes } = commands[start];
  const [{ quota, cost }] = checks;
  let end = start + 1;
  if (checks.length > 1 || isBucket(quota)) return end;
  for (; end < commands.length; end++) {
    const next = commands[end];
    const check = next.checks[0];
    if (next.keyPrefixes[0] !== keyPrefixes[0] || next.operation !== operation || next.checks.length > 1)
      break;
    if (check.quota !== quota || check.cost !== cost || check.calendar || detailsOf(check)) break;
  }
  return end;
}

function writeRun(length: number, quotaIndex: number, keyIndex: number, cost: number): void {
  writer.write<CheckFields>(Format.Check, [Mark.Run, quotaIndex, keyIndex, length * cost]);
  writer.write<RunFields>(Format.Run, [RUN, length]);
}

/** Whether the short path has this operation. It can take back only a decision, so any other has to stand alone. */
function isPlain({ operation, checks }: Command, { cost, receipt }: Check): boolean {
  if (decides(operation)) return cost > 0;
  const isPlainSettle = operation === Operation.Settle && receipt?.provisional === false;
  return checks.length === 1 && (isPlainSettle || operation === Operation.Reset);
}

function needsOnlyCounter(quota: Quota, serverTime: number): boolean {
  const { kind, capacity, alertAt } = quota;
  const isSimple = kind !== Kind.Concurrency && capacity < Infinity && alertAt === undefined;
  return isSimple && formersAt(quota, serverTime) === undefined;
}

/** The windows whose usage may still have to be carried over. */
function formersAt(quota: Quota, serverTime: number): Quota["formers"] {
  return quota.formers && serverTime < carriesUntil(quota, quota.formers) ? quota.formers : undefined;
}

/** Longer than a request is on its way. */
const NEAR_END_MS = 60_000;

/** A request that arrived in a period it had not been told of would be sent again, after others had overtaken it. */
function writePeriod(calendar: NonNullable<Quota["calendar"]>, serverTime: number): void {
  const period = calendar.periodAt(serverTime);
  const nextEnd = period.end - serverTime < NEAR_END_MS ? calendar.periodAfter(period).end : 0;
  writer.write<PeriodFields>(Format.Period, [period.start, period.end, nextEnd]);
}

function writeQuota(quota: Quota, serverTime: number): void {
  const { kind, anchor, shadow, limit, windowMs, capacity, maxDelayMs, overage, ban, alertAt = [] } = quota;
  const formers = formersAt(quota, serverTime) ?? [];
  writer.write<QuotaFields>(Format.Quota, [
    kind,
    anchor,
    flag(shadow),
    limit,
    windowMs,
    capacity,
    maxDelayMs,
    overage,
    ban?.after ?? 0,
    ban?.withinMs ?? 0,
    ban?.forMs ?? 0,
    ban?.maxMs ?? 0,
    quota.recordName.length,
    oldNameOf(quota, quota.counterName),
    oldNameOf(quota, quota.ownCounterName),
    alertAt.length,
    formers.length,
  ]);
  for (const fraction of alertAt) writer.write(Format.Fraction, [fraction]);
  for (const { windowMs, isPeriod, changedAt } of formers)
    writer.write<FormerFields>(Format.Former, [isPeriod ? -windowMs : windowMs, changedAt]);
}

function writeReceipt(receipt: Receipt | undefined): void {
  const { cost = 0, provisional, generation = 0, expiresAt = 0, used = 0 } = receipt ?? {};
  writer.write<ReceiptFields>(Format.Receipt, [cost, flag(provisional), generation, expiresAt, used]);
}

function detailsOf(check: Check): DetailsFields | undefined {
  const { provisional, leaseMs, durationMs, longerThanMs, limit = 0, shownKey = "" } = check;
  if (!provisional && (leaseMs ?? durationMs ?? longerThanMs) === undefined) return undefined;
  return [
    flag(provisional),
    leaseMs ?? 0,
    durationMs ?? 0,
    longerThanMs ?? 0,
    limit,
    Buffer.byteLength(shownKey),
  ];
}

/** From this time on Redis's clock, the script does nothing with the request. It is the header's first field. */
export function setDeadline({ payload }: Request, redisTime: number): void {
  payload.writeDoubleLE(redisTime, 0);
}
