import { hash } from "node:crypto";

/** Says how a key appears in events, stats and lists. */
export type ShowKey = (key: string) => string;

export const MAX_KEY_LENGTH = 256;

/** The start is copied, since a slice would keep the whole key alive. */
export function shorten(key: string): string {
  const start = Buffer.from(key.slice(0, 64)).toString();
  return key.length > 64 ? `${start}…${hash("sha256", key).slice(0, 12)}` : start;
}

export function withinBounds(key: string): string {
  return key.length > MAX_KEY_LENGTH ? shorten(key) : key;
}

/** Whether a key has the form of one that is listed by its digest. */
export function looksShortened(key: string): boolean {
  return key.at(-13) === "…" && /[\da-f]{12}$/.test(key);
}
