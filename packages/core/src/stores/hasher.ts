import { getRandomValues } from "node:crypto";

/** 64 bits that stand for a key. */
export interface Fingerprint {
  readonly high: number;
  readonly low: number;
}

const BLOCK = 255;
/** For each half, a random multiplier for each position in a block, and one for a label: the block's length and shift. */
const HIGH = getRandomValues(new Int32Array(BLOCK + 1));
const LOW = getRandomValues(new Int32Array(BLOCK + 1));

/**
 * Multilinear hashing, with the result left in `high` and `low`: each is a sum of the key's bytes times secret numbers.
 * So whichever key a caller picks, the chance that it lands on a given other's counter is about 2^-48 at most. Node's
 * own hashes cost twenty times as much a call.
 */
export class Hasher implements Fingerprint {
  high = 0;
  low = 0;

  hash(key: string): void {
    this.high = this.low = 0;
    let bits = this.#addBlock(key, 0, 0);
    for (let start = BLOCK; start < key.length; start += BLOCK) bits |= this.#addBlock(key, start, 0);
    // A difference in a character's upper byte is lost too often in a product's 32 bits, so those bytes go in again.
    for (let start = 0; bits > 255 && start < key.length; start += BLOCK) this.#addBlock(key, start, 8);
  }

  /** Takes in a block of characters, without their lowest `shift` bits. Gives all the bits that any of them has. */
  #addBlock(key: string, start: number, shift: number): number {
    const count = Math.min(BLOCK, key.length - start);
    const label = 1 + count + (shift > 0 ? BLOCK + 1 : 0);
    let high = (this.high + Math.imul(label, HIGH[BLOCK])) | 0;
    let low = (this.low + Math.imul(label, LOW[BLOCK])) | 0;
    let bits = 0;
    for (let at = 0; at < count; at++) {
      const code = key.charCodeAt(start + at) >> shift;
      high = (high + Math.imul(code, HIGH[at])) | 0;
      low = (low + Math.imul(code, LOW[at])) | 0;
      bits |= code;
    }
    // Mixing sets apart the blocks, which share their multipliers. Without it, keys that were found to lie close
    // together could also be combined into many more.
    this.high = high ^ scramble(low);
    this.low = low ^ scramble(this.high);
    return bits;
  }
}

/** One to one, and each bit bears on all the others. The constants are those of MurmurHash3. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b | 0);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35 | 0);
  return twice ^ (twice >>> 16);
}
