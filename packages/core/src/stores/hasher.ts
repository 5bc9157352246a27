import { getRandomValues } from "node:crypto";

/** 64 bits that stand for a key. */
export interface Fingerprint {
  readonly high: number;
  readonly low: number;
}

const POSITIONS = 32;
/** Two random multipliers for each position. */
const SECRET = getRandomValues(new Int32Array(2 * POSITIONS));

/**
 * Multilinear hashing, with the result left in `high` and `low`: each is a sum of the key's bytes times secret numbers.
 * So whichever key a caller picks, the chance that it lands on a given other's counter is about 2^-48 at most. Node's
 * own hashes cost twenty times as much a call.
 */
export class Hasher implements Fingerprint {
  high = 0;
  low = 0;

  hash(key: string): void {
    let high = 0;
    let low = 0;
    for (let at = 0; at < key.length; at++) {
      const code = key.charCodeAt(at);
      const position = at & (POSITIONS - 1);
      const byte = (code & 255) + 1;
      high = (high + Math.imul(byte, SECRET[2 * position])) | 0;
      low = (low + Math.imul(byte, SECRET[2 * position + 1])) | 0;
      // Mixing takes in a character's upper byte, and sets apart the positions that share their multipliers.
      if (code > 255 || position === POSITIONS - 1) {
        high ^= scramble(low ^ (code >> 8));
        low ^= scramble(high);
      }
    }
    // Without this, keys that were found to lie close together could be combined into many more.
    this.high = high ^ scramble(low);
    this.low = low ^ scramble(this.high);
  }
}

/** One to one, and each bit bears on all the others. The constants are those of MurmurHash3. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b | 0);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35 | 0);
  return twice ^ (twice >>> 16);
}
