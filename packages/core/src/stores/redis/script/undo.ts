// Takes back what the short path has done for a request, when one of its later checks is refused or not plain.
import { batch } from "./batch.ts";
import { rewrites } from "./plain-records.ts";

/** Four items for each check that has been charged. Flat, since a table for each would cost more than the check. */
const befores: unknown[] = [];

export function remember(keyIndex: number): void {
  const at = batch.undoLength;
  befores[at] = keyIndex;
  befores[at + 1] = batch.values[keyIndex];
  befores[at + 2] = batch.heads[keyIndex];
  befores[at + 3] = rewrites[keyIndex];
  batch.undoLength = at + 4;
}

/** Takes the batch's fields of these names, as they were when the request began. */
export function undo(generation: number, replyLength: number): void {
  for (let at = batch.undoLength - 4; at >= 0; at -= 4) {
    const keyIndex = befores[at] as number;
    batch.values[keyIndex] = befores[at + 1] as string | false;
    batch.heads[keyIndex] = befores[at + 2] as string | false;
    rewrites[keyIndex] = befores[at + 3] as number | undefined;
  }
  batch.undoLength = 0;
  batch.generation = generation;
  batch.replyLength = replyLength;
}
