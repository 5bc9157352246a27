// node-redis 5 and 6: what `createClient`, `createCluster` and `createSentinel` give.
import { type EventEmitter, errorMonitor, setMaxListeners } from "node:events";
import { setImmediate } from "../../real-time.ts";
import type { Argument, ClusterMap, ConnectionState, Driver, Endpoint } from "./driver.ts";
import { withRealImmediate } from "./lend-immediate.ts";

export interface NodeRedisClient {
  readonly isOpen: boolean;
  /** Each of the three kinds of client has its own parameters. */
  sendCommand(...args: never[]): Promise<unknown>;
}

interface Common extends NodeRedisClient, EventEmitter {
  /** A Cluster of version 5 has none. */
  readonly isReady?: boolean;
  /** Version 6 only. `sendCommand` does not apply it. */
  readonly _keyPrefix?: string | Buffer;
}

interface Client extends Common {
  sendCommand(args: Argument[], options: object): Promise<unknown>;
}

interface ClusterNode {
  address: string;
  client?: Client;
}

interface Cluster extends Common {
  slots: ({ master: ClusterNode } | undefined)[];
  masters: ClusterNode[];
  nodeByAddress: Map<string, ClusterNode>;
  nodeClient(node: ClusterNode): Promise<unknown>;
  sendCommand(
    firstKey: string | undefined,
    readOnly: false,
    args: Argument[],
    options: object,
  ): Promise<unknown>;
  _slots: { rediscover(from: Client): Promise<void> };
}

interface Sentinel extends Common {
  _execute(readOnly: false, task: (master: Client) => Promise<unknown>): Promise<unknown>;
}

const BLOB_STRING = "$".charCodeAt(0);
/** The store keeps its own deadlines, so the client need not set a timer for each command. */
const OPTIONS = { typeMapping: { [BLOB_STRING]: Buffer }, timeout: undefined };

export function isNodeRedis(value: unknown): value is NodeRedisClient {
  const client = (value ?? {}) as Partial<Cluster & { withTypeMapping: unknown }>;
  // Version 4 has no type mapping. A pool, which does not keep commands in order, has neither of the other two.
  return typeof client.withTypeMapping === "function" && (client.isReady ?? client.masters) !== undefined;
}

export function nodeRedisDriver(given: NodeRedisClient): Driver {
  const client = given as Common;
  const settings = { keyPrefix: String(client._keyPrefix ?? ""), commandTimeoutMs: Infinity };
  if ("getSentinelNode" in client) {
    return { ...settings, ...endpointOf(client, sendOnce(given as Sentinel)) };
  }
  if (!("masters" in client)) return { ...settings, ...clientEndpoint(given as Client) };

  const cluster = given as Cluster;
  const route: Send = (args) => cluster.sendCommand(firstKeyOf(args), false, args, OPTIONS);
  return { ...settings, ...endpointOf(cluster, route), cluster: mapOf(cluster) };
}

type Send = (args: Argument[]) => Promise<unknown>;

const firstKeyOf = (args: Argument[]): string => args[String(args[0]).startsWith("eval") ? 3 : 1] as string;

/**
 * The client writes all that a turn has given it together, and Redis then answers it together, so that each would idle
 * while the other works. To keep batches apart, those after a turn's first wait until that one has been written.
 */
function clientEndpoint(client: Client): Endpoint {
  const currentOptions = optionsForEachConnection(client);
  let held: (() => void)[] | undefined;
  function release(): void {
    const sends = held ?? [];
    held = undefined;
    for (const send of sends) send();
  }
  return endpointOf(client, (args) => {
    const options = currentOptions();
    if (held) return new Promise((resolve) => held?.push(() => resolve(sendTo(client, args, options))));
    const reply = sendTo(client, args, options);
    held = [];
    setImmediate(release);
    return reply;
  });
}

/**
 * Withdraws what has not been written when the connection closes. Version 5 would write it to the dead socket, take the
 * next connection's greeting for the reply, and never become ready.
 */
function optionsForEachConnection(client: Client): () => object {
  let closing: AbortController;
  let options: object;
  function renew(): void {
    closing = new AbortController();
    setMaxListeners(0, closing.signal);
    options = { ...OPTIONS, abortSignal: closing.signal };
  }
  renew();
  client.on(errorMonitor, () => {
    if (client.isReady) return;
    closing.abort();
    renew();
  });
  return () => options;
}

function sendTo(client: Client, args: Argument[], options: object = OPTIONS): Promise<unknown> {
  return withRealImmediate(() => client.sendCommand(args, options));
}

function endpointOf(client: Common, send: Send): Endpoint {
  let progress: ConnectionState = "connecting";
  client.on("connect", () => (progress = "greeting"));
  // Unlike a listener for "error", this leaves the handling of errors to the user.
  client.on(errorMonitor, () => (progress = "down"));
  return {
    state() {
      if (!client.isOpen) return "closed";
      return (client.isReady ?? (client as Cluster).masters.length > 0) ? "ready" : progress;
    },

    send: (name, args) => send([name, ...args]),
  };
}

/** The Sentinel client runs a task again if its connection fell meanwhile. Here the second run repeats the failure. */
function sendOnce(sentinel: Sentinel): Send {
  // In version 5, of two tasks that start together, one waits until the client is idle. So they start in turn.
  let lastStarted = Promise.resolve();
  return (args) =>
    new Promise((resolve, reject) => {
      const start = (started: () => void): void => {
        let reply: Promise<unknown> | undefined;
        const task = (master: Client): Promise<unknown> => {
          started();
          reply ??= sendTo(master, args);
          reply.then(resolve, reject);
          return reply;
        };
        sentinel._execute(false, task).catch(reject).finally(started);
      };
      lastStarted = lastStarted.then(() => new Promise(start));
    });
}

function mapOf(cluster: Cluster): ClusterMap {
  const endpoints = new WeakMap<Client, Endpoint>();
  return {
    masterOf: (slot) => cluster.slots[slot]?.master.address,
    masters: () => cluster.masters.map(({ address }) => address),

    node(address) {
      const node = cluster.nodeByAddress.get(address);
      // With `minimizeConnections`, a node has no client until one is asked for.
      if (node && !node.client) cluster.nodeClient(node).catch(() => {});
      const client = node?.client;
      if (client && !endpoints.has(client)) endpoints.set(client, clientEndpoint(client));
      return client && endpoints.get(client);
    },

    refresh() {
      const clients = cluster.masters.flatMap(({ client }) => (client?.isReady ? [client] : []));
      const from = clients[Math.floor(Math.random() * clients.length)];
      if (from) cluster._slots.rediscover(from).catch(() => {});
    },
  };
}
