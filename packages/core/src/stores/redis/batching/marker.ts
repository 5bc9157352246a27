import { randomBytes } from "node:crypto";
import { Anchor, Operation } from "../../../kernel/types.ts";
import { performance, sleep } from "../../real-time.ts";
import type { Command } from "../command.ts";
import { probeFor } from "./probe.ts";
import { Call, type ScriptRunner } from "./script-runner.ts";

const LASTS_MS = 60_000;
const LOOK_EVERY_MS = 100;

/**
 * One write-back can stand for thousands of requests, which is too much to give up when its reply is lost. So its script
 * also writes a marker: a key of its own, on the same server, which shows afterwards whether the script ran.
 */
export function markerBeside({ keyPrefixes }: Command): Command {
  const [{ quota }] = probeFor(keyPrefixes[0], `~${randomBytes(9).toString("base64url")}`).checks;
  const lasting = { ...quota, limit: 1, capacity: 1, windowMs: LASTS_MS, anchor: Anchor.FirstRequest };
  return { operation: Operation.Charge, checks: [{ quota: lasting, key: "", cost: 1 }], keyPrefixes };
}

/** Resolves to whether a call is sure not to have run, and never to run. Its marker is read once the server is back. */
export async function leftNoMarker(
  call: Call,
  runner: ScriptRunner,
  isBack: () => boolean,
): Promise<boolean> {
  const { marker, sentAt, giveUpAt } = call;
  if (!marker) return false;
  const isFresh = (): boolean => performance.now() < sentAt + LASTS_MS / 2;
  while (isFresh()) {
    await sleep(LOOK_EVERY_MS, false);
    // Until its deadline, the script could still be on its way.
    if (performance.now() <= giveUpAt || !isBack()) continue;
    const results = await runner
      .run(new Call([{ ...marker, operation: Operation.Peek }]))
      .catch(() => undefined);
    if (results) return results[0][0].used === 0 && isFresh();
  }
  return false;
}
