// A key is `source:value`, so that keys from different sources never collide. A combined key is a JSON list of those.
import { hash } from "node:crypto";
import { isIP } from "node:net";
import { looksMasked, mask } from "./masks.ts";

export const enum Source {
  Address = "ip",
  Account = "account",
  User = "user",
  Route = "route",
  Everyone = "everyone",
  Credential = "credential",
  Header = "header",
  Function = "function",
}

/** Longer values are digested, so that what stats and open requests hold stays small. */
const MAX_LENGTH = 256;
const PREFLIGHT = "preflight ";

export function toKey(source: string, value: string): string {
  return `${source}:${value.length > MAX_LENGTH ? hash("sha256", value) : value}`;
}

/** The key for what a request or a user's function gave, or undefined if that is no key. */
export function keyFrom(source: string, value: unknown): string | undefined {
  if (typeof value === "string") return value ? toKey(source, value) : undefined;
  return Number.isFinite(value) || typeof value === "bigint" ? toKey(source, String(value)) : undefined;
}

export function combineKeys(parts: string[]): string {
  return JSON.stringify(parts);
}

export function preflightKey(key: string): string {
  return PREFLIGHT + key;
}

/** Where a preflight's deposit is held, given the key that the preflight is counted under. */
export function depositKey(key: string): string {
  return PREFLIGHT + key;
}

/** Says how keys appear in events and stats: as a person would type them, unless they could be credentials. */
export class KeyDisplay {
  readonly #readable = new Set<string>([
    Source.Address,
    Source.Account,
    Source.User,
    Source.Route,
    Source.Everyone,
  ]);

  /** Stops showing a source's ids once one of them turns out to be the caller's credential. */
  inspect(source: Source, id: unknown, credential: string | undefined): void {
    if (typeof id !== "string" || credential === undefined) return;
    if (id === credential || (credential.length >= 8 && id.includes(credential)))
      this.#readable.delete(source);
  }

  show(key: string): string {
    if (key.startsWith(PREFLIGHT)) return this.show(key.slice(PREFLIGHT.length));
    if (key.startsWith("[")) return JSON.stringify(JSON.parse(key).map((part: string) => this.show(part)));
    const colon = key.indexOf(":");
    const value = key.slice(colon + 1);
    const readable = this.#readable.has(key.slice(0, colon)) || isIP(value);
    return readable && !looksMasked(value) ? value : mask(value);
  }
}
