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

type Command = [name: string, ...args: (string | Buffer | number)[]];

interface Options {
  enableAutoPipelining?: boolean;
  commandTimeout?: number;
  /** On Cluster, the options for each node. */
  redisOptions?: Options;
}

/** What else every ioredis client has. It stays out of the public type, which two versions have to match. */
interface FullClient extends RedisClient {
  options: Options;
  pipeline(): { callBuffer(...command: Command): { exec(): Promise<[Error | null, Buffer][]> } };
}

/** Until a server is known to have the script, its whole text is sent. */
export function runScript(
  client: RedisClient,
  { keys, payload }: Request,
  withText: boolean,
): Promise<Buffer> {
  const command: Command = [
    withText ? "eval" : "evalsha",
    withText ? script.lua : script.sha,
    keys.length,
    ...keys,
    payload,
  ];
  if ((client as FullClient).options.enableAutoPipelining) return callAlone(client as FullClient, command);
  return client.callBuffer(...command) as Promise<Buffer>;
}

/**
 * A pipeline of its own keeps a command out of auto-pipelining, which would hold it behind others,
 * route it by the script's digest on Cluster, and in ioredis 5 drop its name.
 */
async function callAlone(client: FullClient, command: Command): Promise<Buffer> {
  const [[error, reply]] = await client
    .pipeline()
    .callBuffer(...command)
    .exec();
  if (error) throw error;
  return reply;
}

/** How long the client itself waits for a reply. */
export function commandTimeoutOf(client: RedisClient): number {
  const { options } = client as FullClient;
  return (options.redisOptions ?? options).commandTimeout || Infinity;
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
