import { script } from "./script.generated.ts";
import type { Request } from "./wire.ts";

/** An ioredis 5 or 6 `Redis` or `Cluster`, described by shape so that Spillway needs neither ioredis nor its types. */
export interface RedisClient {
  status: string;
  isCluster?: boolean;
  connect(): Promise<unknown>;
  callBuffer(command: string, ...args: (string | Buffer | number)[]): Promise<unknown>;
  on(event: "close", listener: () => void): unknown;
}

export type Command = [name: string, ...args: (string | Buffer | number)[]];

/** Until a server is known to have the script, its whole text is sent. */
export function scriptCall({ keys, payload }: Request, withText: boolean): Command {
  return [withText ? "eval" : "evalsha", withText ? script.lua : script.sha, keys.length, ...keys, payload];
}

/** Whether a command would be written now, rather than queued by the client. It wakes a lazy client. */
export function isReady(client: RedisClient): boolean {
  if (client.status === "wait") client.connect().catch(() => {});
  return client.status === "ready";
}

const closeListeners = new WeakMap<RedisClient, Set<() => void>>();

/** Adds one listener to the client however many stores share it, as Node warns past ten. */
export function onClose(client: RedisClient, listener: () => void): void {
  const listeners = closeListeners.get(client) ?? new Set();
  if (listeners.size === 0) {
    closeListeners.set(client, listeners);
    client.on("close", () => {
      for (const notify of listeners) notify();
    });
  }
  listeners.add(listener);
}
