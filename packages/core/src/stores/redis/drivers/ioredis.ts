// ioredis 5 and 6, and its fork iovalkey.
import type { ClusterMap, ConnectionState, Driver, Endpoint } from "./driver.ts";
import { type Command, commandsFor, type HasPipelines } from "./ioredis-command.ts";

/** A `Redis` or a `Cluster`. */
export interface IoredisClient {
  status: string;
  connect(): Promise<unknown>;
  callBuffer(command: string, ...args: (string | Buffer | number)[]): Promise<unknown>;
  on(event: "close", listener: () => void): unknown;
}

interface Options {
  host?: string;
  port?: number;
  keyPrefix?: string;
  commandTimeout?: number;
  /** On Cluster, the options for each node. */
  redisOptions?: Options;
}

/** What else every client has. It stays out of the public type, which several libraries have to match. */
interface Client extends IoredisClient, HasPipelines {
  isCluster?: boolean;
  options: Options;
  stream: { cork(): void; uncork(): void; writableCorked: number };
  /** Unlike `callBuffer`, it keeps out of auto-pipelining, which would hold a command behind others. */
  sendCommand(command: Command): Promise<unknown>;
}

interface Cluster extends Client {
  /** For each slot, its servers' addresses, the master first. */
  slots: (string[] | undefined)[];
  nodes(): Client[];
  refreshSlotsCache(): void;
}

const STATES: Record<string, ConnectionState> = {
  connecting: "connecting",
  connect: "greeting",
  ready: "ready",
  end: "closed",
};

export function isIoredis(value: unknown): value is IoredisClient {
  return typeof (value as IoredisClient | undefined)?.callBuffer === "function";
}

export function ioredisDriver(given: IoredisClient): Driver {
  const client = given as Client;
  const { keyPrefix, redisOptions = client.options } = client.options;
  const settings = {
    keyPrefix: String(keyPrefix || ""),
    commandTimeoutMs: redisOptions.commandTimeout || Infinity,
    isAsleep: () => client.status === "wait",
  };
  if (!client.isCluster) return { ...settings, ...endpointOf(client, new Unanswered().watch(client)) };

  const cluster = client as Cluster;
  const unanswered = new Unanswered();
  const { state, send } = endpointOf(cluster, unanswered);
  return {
    ...settings,
    cluster: mapOf(cluster),
    state,
    send(name, args) {
      // The command may end up on any node.
      for (const node of cluster.nodes()) unanswered.watch(node);
      return send(name, args);
    },
  };
}

function endpointOf(client: Client, unanswered: Unanswered): Endpoint {
  const commandOf = commandsFor(client);
  return {
    state() {
      if (client.status === "wait") client.connect().catch(() => {});
      return isQuitting(client) ? "closed" : (STATES[client.status] ?? "down");
    },

    send: (name, args) => unanswered.add(client.sendCommand(commandOf(name, args))),
  };
}

function mapOf(cluster: Cluster): ClusterMap {
  const endpoints = new WeakMap<Client, Endpoint>();
  return {
    masterOf: (slot) => cluster.slots[slot]?.[0],
    masters: () => [...new Set(cluster.slots.flatMap((addresses) => addresses?.[0] ?? []))],
    refresh: () => cluster.refreshSlotsCache(),

    node(address) {
      const node = cluster.nodes().find(({ options }) => `${options.host}:${options.port}` === address);
      if (node && !endpoints.has(node)) endpoints.set(node, nodeEndpoint(node));
      return node && endpoints.get(node);
    },
  };
}

/** A client that has sent QUIT still calls itself ready. One more write could break the pipe, and fail the app's `quit()`. */
function isQuitting(client: object): boolean {
  const { commandQueue } = client as {
    commandQueue?: { peekBack?(): { command: { name: string } } | undefined };
  };
  return commandQueue?.peekBack?.()?.command.name === "quit";
}

function nodeEndpoint(node: Client): Endpoint {
  const { state, send } = endpointOf(node, new Unanswered().watch(node));
  return {
    state,
    send(name, args) {
      // Where each slot has its own script, they can still share one write to the socket.
      const { stream } = node;
      if (stream?.writableCorked === 0) {
        stream.cork();
        Promise.resolve().then(() => stream.uncork());
      }
      return send(name, args);
    },
  };
}

/** Commands that await a reply. When a connection closes, ioredis keeps them to send again; this rejects them. */
class Unanswered {
  readonly #watched = new WeakSet<Client>();
  /** Not a Set: the tables that a busy Set outgrows keep its old entries alive until a full collection. */
  readonly #rejects: ((error: Error) => void)[] = [];

  watch(client: Client): this {
    if (this.#watched.has(client)) return this;
    this.#watched.add(client);
    client.on("close", () => {
      for (const reject of this.#rejects.splice(0)) {
        reject(new Error("The connection closed before Redis answered"));
      }
    });
    return this;
  }

  add(reply: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#rejects.push(reject);
      reply.then(
        (value) => {
          this.#remove(reject);
          resolve(value);
        },
        (error) => {
          this.#remove(reject);
          // ioredis attaches the whole command, script and all, which has no place in a log.
          Reflect.deleteProperty(error, "command");
          reject(error);
        },
      );
    });
  }

  #remove(reject: (error: Error) => void): void {
    const index = this.#rejects.indexOf(reject);
    if (index >= 0) this.#rejects.splice(index, 1);
  }
}
