// Takes back the short path's charges for a request, when one of its later checks does not plainly fit.
import { batch } from "./batch.ts";
import { table } from "./lua.ts";
import { rewrites } from "./plain-records.ts";

interface Before {
  keyIndex: number;
  value: string | false;
  head: string | false;
  rewrite: number | undefined;
}

/** For each of the request's checks so far. */
const befores: Before[] = [];

export function remember(place: number, keyIndex: number): void {
  const before = befores[place] ?? {};
  befores[place] = before;
  before.keyIndex = keyIndex;
  before.value = batch.values[keyIndex];
  before.head = batch.heads[keyIndex];
  before.rewrite = rewrites[keyIndex];
}

export function undo(count: number): void {
  for (let place = count - 1; place >= 0; place--) {
    const { keyIndex, value, head, rewrite } = befores[place];
    batch.values[keyIndex] = value;
    batch.heads[keyIndex] = head;
    rewrites[keyIndex] = rewrite;
    table.remove(batch.reply, batch.reply.length);
  }
}
