import { getRandomValues, hash } from "node:crypto";
import type { Check, Quota } from "../contract.ts";
import { Hasher } from "../hasher.ts";
import type { Command } from "./command.ts";

const FORMAT_VERSION = 2;
/** 96 bits: nobody can find a key that lands on another caller's counter. */
const DIGEST_LENGTH = 16;

/** With their fingerprints they take about 5 MB. */
const RECENT_CALLERS = 65_536;

/**
 * The start of a caller's key names, `prefix:version:{digest}:`. The digest keeps the caller's text out of Redis and,
 * as the hash tag, puts all of a caller's rules in one Cluster slot.
 */
export function keyPrefixOf(prefix: string, key: string): string {
  const digest = hash("sha256", key, "base64url").slice(0, DIGEST_LENGTH);
  // Joining makes one flat string, where a template would keep its parts.
  return [prefix, `:${FORMAT_VERSION}:{`, digest, "}:"].join("");
}

const hasher = new Hasher();
/** Shared by all stores. A caller has two places, side by side, and the newer of two callers is in the first. */
let recent: { fingerprints: Int32Array; keyPrefixes: string[] } | undefined;

/** SHA-256 costs ten times a fingerprint, which so finds a recent caller's digest without keeping their key. */
export function keyPrefixesFor(prefix: string): (checks: readonly Check[]) => string[] {
  recent ??= {
    fingerprints: new Int32Array(2 * RECENT_CALLERS),
    keyPrefixes: new Array(RECENT_CALLERS).fill(""),
  };
  const { fingerprints, keyPrefixes } = recent;
  // It sets this store's callers apart. Made from the prefix, it could be cancelled out by a key of the same text.
  const [saltHigh, saltLow] = getRandomValues(new Int32Array(2));

  function find(key: string): string {
    hasher.hash(key);
    const high = hasher.high ^ saltHigh;
    const low = hasher.low ^ saltLow;
    const place = high & (RECENT_CALLERS - 2);
    const at = 2 * place;
    if (fingerprints[at] === high && fingerprints[at + 1] === low) return keyPrefixes[place];
    if (fingerprints[at + 2] === high && fingerprints[at + 3] === low) return keyPrefixes[place + 1];
    fingerprints[at + 2] = fingerprints[at];
    fingerprints[at + 3] = fingerprints[at + 1];
    fingerprints[at] = high;
    fingerprints[at + 1] = low;
    keyPrefixes[place + 1] = keyPrefixes[place];
    keyPrefixes[place] = keyPrefixOf(prefix, key);
    return keyPrefixes[place];
  }

  let lastKey: string | undefined;
  let lastPrefix = "";
  const prefixOf = ({ key }: Check): string => {
    if (key !== lastKey) {
      lastKey = key;
      lastPrefix = find(key);
    }
    return lastPrefix;
  };
  return (checks) => checks.map(prefixOf);
}

/** A key that a scan has found. */
export interface FoundKey {
  readonly name: string;
  /** That of the rule whose key it is. */
  readonly quota: Quota;
  readonly keyPrefix: string;
  /** The name of the caller's record. It is another only for a format 1 key. */
  readonly recordKey: string;
}

export function patternOfKeys(prefix: string): string {
  return `${prefix.replace(/[\\*?[\]]/g, "\\$&")}:[1${FORMAT_VERSION}]:{*`;
}

/** Takes a name that fits the pattern, and gives undefined if it is not for one of these rules. */
export function identifyKey(name: string, prefix: string, rules: readonly Quota[]): FoundKey | undefined {
  const [, version, tag, ending] = /^:(\d):(\{[\w-]+\}:)(.+)$/.exec(name.slice(prefix.length)) ?? [];
  const withoutWindow = (oldName: string): string => oldName.slice(0, oldName.lastIndexOf(":"));
  const quota = rules.find((rule) =>
    version === "1"
      ? withoutWindow(ending) === withoutWindow(oldNameOf(rule, rule.counterName))
      : ending === rule.recordName,
  );
  const keyPrefix = `${prefix}:${FORMAT_VERSION}:${tag}`;
  return quota && { name, quota, keyPrefix, recordKey: keyPrefix + quota.recordName };
}

/** How a counter's key ended in format 1, which had one for each algorithm and window, and another default algorithm. */
export function oldNameOf({ name }: Quota, counterName: string): string {
  return `${name}:${counterName.startsWith("sw:") ? `sc${counterName.slice(2)}` : counterName}`;
}

/** The format 1 keys that the script may look for. */
export function oldKeysOf({ checks, keyPrefixes }: Command): string[] {
  return checks.flatMap(({ quota }, index) => {
    const start = keyPrefixes[index].replace(/:\d(?=:{[^{]*$)/, ":1");
    return [quota.counterName, quota.ownCounterName].map((name) => start + oldNameOf(quota, name));
  });
}
