// All that the store knows of a Redis client. Each library has a file beside this one that provides it.

/**
 * Only a `"ready"` connection writes a command at once. A client on its way there is `"connecting"` and then
 * `"greeting"`; one whose attempt failed is `"down"` until its next, and one that will not try again is `"closed"`.
 */
export type ConnectionState = "connecting" | "greeting" | "ready" | "down" | "closed";

/** A command has one Buffer at most. */
export type Argument = string | Buffer;

/** Somewhere to send commands: the user's client, or its connection to one node of a Cluster. */
export interface Endpoint {
  /** It also wakes a client that connects on first use. */
  state(): ConnectionState;
  /**
   * Sends a command as it is, without the client's key prefix. Strings in the reply come as Buffers. If the connection
   * closes first, it rejects before the client can send the command again.
   */
  send(name: string, args: Argument[]): Promise<unknown>;
}

/** Where a Cluster's slots are, as far as its client knows. */
export interface ClusterMap {
  /** The address of a slot's master. There is none before the client has connected. */
  masterOf(slot: number): string | undefined;
  /** The address of every master. */
  masters(): string[];
  /** The client's own connection to a node. It follows no redirection. */
  node(address: string): Endpoint | undefined;
  /** Has the client ask the Cluster again. */
  refresh(): void;
}

/** As an endpoint, a Cluster client routes a command by its first key and follows redirections. */
export interface Driver extends Endpoint {
  /** The client's own `keyPrefix` option, which the store puts before its keys. */
  readonly keyPrefix: string;
  /** How long the client itself waits for a reply. */
  readonly commandTimeoutMs: number;
  readonly cluster?: ClusterMap;
  /** Whether the client connects on first use, and has had none. */
  isAsleep?(): boolean;
}
