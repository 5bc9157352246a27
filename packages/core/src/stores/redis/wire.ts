// The messages between the store and script/main.ts. They are binary, little-endian, because
// formatting numbers as text would double Redis's work.
import { report } from "../../kernel/report.ts";
import { Operation, Verdict } from "../../kernel/types.ts";
import { blankCounter, type Check, type RuleQuota, type Series } from "../store.ts";

const HEADER_BYTES = 9;
const CHECK_BYTES = 16;
const RECEIPT_BYTES = 16;
const QUOTA_BYTES = 67;
const TIME_BYTES = 8;
const RECORD_BYTES = 25;

export interface Order {
  operation: Operation;
  checks: Check[];
  /** For each check, the start of its caller's key names. */
  stems: string[];
}

export interface Request {
  keys: string[];
  payload: Buffer;
}

let scratch = new DataView(new ArrayBuffer(4096));

/** Each key and each quota is sent once, however many checks use it. The deadline starts as 0. */
export function encode(orders: Order[], checkCount: number): Request {
  const mostBytes = HEADER_BYTES + checkCount * (CHECK_BYTES + RECEIPT_BYTES + QUOTA_BYTES);
  if (scratch.byteLength < mostBytes) scratch = new DataView(new ArrayBuffer(mostBytes));
  const view = scratch;
  const keys: string[] = [];
  const keyIndexes = new Map<string, number>();
  const quotas: RuleQuota[] = [];
  let last = { stem: "", id: "", index: 0 };
  const indexOfKey = (stem: string, { id }: Series): number => {
    // A busy key comes many times in a row, and its name is long to hash.
    if (stem === last.stem && id === last.id) return last.index;
    const key = stem + id;
    const index = keyIndexes.get(key) ?? keys.push(key) - 1;
    keyIndexes.set(key, index);
    last = { stem, id, index };
    return index;
  };

  let at = HEADER_BYTES;
  for (const { operation, checks, stems } of orders) {
    for (let index = 0; index < checks.length; index++) {
      const { quota, cost, mark, markDetail } = checks[index];
      const keyIndex = indexOfKey(stems[index], quota.series);
      const knownAt = quotas.indexOf(quota);
      view.setUint8(at, operation);
      view.setUint8(at + 1, index === checks.length - 1 ? 1 : 0);
      view.setUint16(at + 2, knownAt < 0 ? quotas.push(quota) - 1 : knownAt, true);
      view.setUint16(at + 4, keyIndex, true);
      const isHome = quota.homeSeries === quota.series;
      view.setUint16(at + 6, isHome ? keyIndex : indexOfKey(stems[index], quota.homeSeries), true);
      view.setFloat64(at + 8, cost, true);
      at += CHECK_BYTES;
      if (knownAt < 0) at = writeQuota(view, at, quota);
      if (operation === Operation.Adjust || operation === Operation.Renew) {
        at = writeDoubles(view, at, [mark, markDetail]);
      }
    }
  }
  view.setUint8(8, quotas.some(({ algorithm }) => algorithm.keepsLog) ? 1 : 0);
  return { keys, payload: Buffer.from(new Uint8Array(view.buffer, 0, at)) };
}

function writeQuota(view: DataView, at: number, quota: RuleQuota): number {
  const { limit, windowMs, capacity, maxDelayMs, ban } = quota;
  view.setUint8(at, quota.kind);
  view.setUint8(at + 1, quota.anchor);
  view.setUint8(at + 2, quota.shadow ? 1 : 0);
  const banFigures = ban ? [ban.after, ban.withinMs, ban.forMs, ban.maxMs] : [0, 0, 0, 0];
  return writeDoubles(view, writeDoubles(view, at + 3, [limit, windowMs, capacity, maxDelayMs]), banFigures);
}

function writeDoubles(view: DataView, at: number, values: number[]): number {
  for (let index = 0; index < values.length; index++) view.setFloat64(at + 8 * index, values[index], true);
  return at + 8 * values.length;
}

/** From this time on Redis's clock, the script does nothing with the request. */
export function setDeadline({ payload }: Request, redisTime: number): void {
  payload.writeDoubleLE(redisTime, 0);
}

export function readTime(reply: Buffer): number {
  return reply.readDoubleLE(0);
}

/** A script that was past its deadline answers with the time alone. */
export function wasTooLate(reply: Buffer): boolean {
  return reply.length === TIME_BYTES;
}

const counter = blankCounter();

/** An answer is the counter as the operation left it, after a verdict unless it was a plain yes. */
export function readAnswers(reply: Buffer, orders: Order[]): void {
  const view = new DataView(reply.buffer, reply.byteOffset, reply.length);
  const now = readTime(reply);
  let at = TIME_BYTES;
  for (const { operation, checks } of orders) {
    for (const check of checks) {
      if (view.getUint8(at) <= Verdict.Banned) {
        check.verdict = view.getUint8(at);
        check.waitMs = view.getFloat64(at + 1, true);
        check.delayMs = view.getFloat64(at + 9, true);
        check.mark = view.getFloat64(at + 17, true);
        at += RECORD_BYTES;
      }
      counter.expiresAt = view.getFloat64(at + 1, true);
      counter.used = view.getFloat64(at + 9, true);
      counter.extra = view.getFloat64(at + 17, true);
      at += RECORD_BYTES;
      check.counter = counter;
      report(operation, check, now);
    }
  }
}
