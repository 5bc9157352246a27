// The script that Redis runs: it loads a batch's counters, applies the kernel to each operation in
// turn, and saves what changed. ../wire.ts writes its arguments and reads its reply.
import { createAlgorithm, keepsLog } from "../../../kernel/algorithms/index.ts";
import { apply } from "../../../kernel/apply.ts";
import { type Algorithm, type Claim, Operation, type Quota, Verdict } from "../../../kernel/types.ts";
import { ARGV, KEYS, redis, struct, table, tonumber } from "./lua.ts";
import { loadCounter, packCounter, type StoredCounter, saveCounter } from "./stored-counter.ts";

interface SentQuota extends Quota {
  withLog: boolean;
}

export function main(): string {
  const request = ARGV[0];
  const time = redis.call<string[]>("TIME");
  const now = tonumber(time[0]) * 1000 + Math.floor(tonumber(time[1]) / 1000);
  let [deadline, anyLogs, at] = struct.unpack("<dB", request, 1);
  const reply = [struct.pack("<d", now)];
  // The sender has given up on this batch, or soon will.
  if (now >= deadline) return reply[0];

  // MGET would copy whole logs, so a batch with any reads just the header of each key.
  const values = anyLogs === 0 ? redis.call<unknown[]>("MGET", ...KEYS) : undefined;
  const counters: StoredCounter[] = [];
  const algorithms: Algorithm[] = [];
  const quotas: SentQuota[] = [];
  const claims: Claim[] = [];
  let count = 0;
  let replied = 1;

  function load(index: number, withLog: boolean): StoredCounter {
    const value = values !== undefined ? values[index] : redis.pcall("GETRANGE", KEYS[index], "0", "72");
    const counter = loadCounter(KEYS[index], value, withLog);
    counters[index] = counter;
    return counter;
  }

  function readQuota(): SentQuota {
    const [kind, anchor, shadow, limit, windowMs, capacity, maxDelayMs, after, withinMs, forMs, maxMs, next] =
      struct.unpack("<BBBdddddddd", request, at);
    at = next;
    if (algorithms[kind] === undefined) algorithms[kind] = createAlgorithm(kind);
    return {
      algorithm: algorithms[kind],
      withLog: keepsLog(kind),
      limit,
      windowMs,
      capacity,
      maxDelayMs,
      anchor,
      shadow: shadow === 1,
      ban: after > 0 ? { after, withinMs, forMs, maxMs } : undefined,
    };
  }

  const end = request.length;
  while (at <= end) {
    const [operation, isLast, quotaIndex, keyIndex, homeIndex, cost, next] = struct.unpack(
      "<BBHHHd",
      request,
      at,
    );
    at = next;
    if (quotas[quotaIndex] === undefined) quotas[quotaIndex] = readQuota();
    const quota = quotas[quotaIndex];
    const counter = counters[keyIndex] ?? load(keyIndex, quota.withLog);

    // Claims are reused: making tables is Lua's largest cost.
    if (claims[count] === undefined) {
      claims[count] = {
        quota,
        cost,
        counter,
        home: counter,
        verdict: 0,
        used: 0,
        resetMs: 0,
        waitMs: 0,
        delayMs: 0,
        mark: 0,
        markDetail: 0,
      };
    }
    const claim = claims[count];
    count++;
    claim.quota = quota;
    claim.cost = cost;
    claim.counter = counter;
    claim.home = homeIndex === keyIndex ? counter : (counters[homeIndex] ?? load(homeIndex, quota.withLog));
    if (operation === Operation.Adjust || operation === Operation.Renew) {
      [claim.mark, claim.markDetail, at] = struct.unpack("<dd", request, at);
    }

    if (isLast === 1) {
      apply(operation, claims, count, now);
      for (let index = 0; index < count; index++) {
        const answered = claims[index];
        let answer = packCounter(answered.counter as StoredCounter);
        if (answered.waitMs > 0 || answered.delayMs > 0) {
          answer =
            struct.pack("<Bddd", answered.verdict, answered.waitMs, answered.delayMs, answered.mark) + answer;
          answered.verdict = Verdict.Allowed;
          answered.waitMs = 0;
          answered.delayMs = 0;
        }
        reply[replied] = answer;
        replied++;
      }
      count = 0;
    }
  }

  // Writes come last, as a script that fails is not rolled back.
  for (let index = 0; index < KEYS.length; index++) {
    if (counters[index].changed) saveCounter(KEYS[index], counters[index], now);
  }
  return table.concat(reply);
}
