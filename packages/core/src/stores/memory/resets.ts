import type { Check, Quota } from "../contract.ts";
import { type Fingerprint, Hasher } from "../hasher.ts";
import { RecentMap } from "./recent-map.ts";

/** A receipt is known to be void for at least this many further resets, which is far longer than a request takes. */
const REMEMBERED = 10_000;

/** A slot has no room for its counter's generation, so that is worked out from the store's recent resets. */
export class Resets {
  /** The generation of a charge that is made now. */
  count = 0;
  /** The count just after each caller's last reset. */
  readonly #ofCallers = new RecentMap<number, number>(REMEMBERED);
  /** The same for resets of all of a rule's callers, by its record name. */
  readonly #ofRules = new Map<string, number>();

  note(quota: Quota, caller: Fingerprint): void {
    this.#ofCallers.set(idOf(quota, caller), ++this.count);
  }

  noteAll({ recordName }: Quota): void {
    this.#ofRules.set(recordName, ++this.count);
  }

  /** That of the check's receipt, unless the caller has been reset since. */
  generationFor(check: Check, caller: Fingerprint): number {
    const generation = check.receipt?.generation ?? this.count;
    if (generation === this.count) return generation;
    const ofCaller = this.#ofCallers.get(idOf(check.quota, caller)) ?? 0;
    return Math.max(generation, ofCaller, this.#ofRules.get(check.quota.recordName) ?? 0);
  }
}

const ruleName = new Hasher();
let hashedName: string | undefined;

/** 53 bits, since making and hashing a string would cost more than all the rest of a reset. */
function idOf({ recordName }: Quota, { high, low }: Fingerprint): number {
  if (recordName !== hashedName) ruleName.hash(recordName);
  hashedName = recordName;
  return (high ^ ruleName.low) * 2 ** 21 + ((low ^ ruleName.high) >>> 11);
}
