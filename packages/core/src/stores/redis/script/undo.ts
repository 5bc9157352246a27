// Takes back what the short path has done for a request, when one of its later checks is refused or not plain.
import { batch } from "./batch.ts";
import { expiries } from "./plain-records.ts";

/** Four items for each check that has been charged. Flat, since a table for each would cost more than the check. */
const befores: unknown[] = [];
const request = { beforesLength: 0, replyLength: 0, generation: 0 };

/** For a request of several checks, or a run. */
export function beginRequest(): void {
  request.beforesLength = 0;
  request.replyLength = batch.replyLength;
  request.generation = batch.generation;
}

export function remember(keyIndex: number): void {
  const at = request.beforesLength;
  befores[at] = keyIndex;
  befores[at + 1] = batch.values[keyIndex];
  befores[at + 2] = batch.heads[keyIndex];
  befores[at + 3] = expiries[keyIndex];
  request.beforesLength = at + 4;
}

export function undoRequest(): void {
  for (let at = request.beforesLength - 4; at >= 0; at -= 4) {
    const keyIndex = befores[at] as number;
    batch.values[keyIndex] = befores[at + 1] as string | false;
    batch.heads[keyIndex] = befores[at + 2] as string | false;
    expiries[keyIndex] = befores[at + 3] as number | undefined;
  }
  batch.replyLength = request.replyLength;
  batch.generation = request.generation;
}
