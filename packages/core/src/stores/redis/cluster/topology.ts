import slotOf from "cluster-key-slot";
import type { RedisClient } from "../client.ts";

export interface NodeClient extends RedisClient {
  options: { host: string; port: number; keyPrefix?: string };
  stream: { cork(): void; uncork(): void };
}

/** The parts of an ioredis Cluster that the store uses. */
export interface ClusterClient extends RedisClient {
  options: { keyPrefix?: string };
  /** For each slot, its servers' addresses, the master first. */
  slots: (string[] | undefined)[];
  nodes(): NodeClient[];
  refreshSlotsCache(): void;
}

const REFRESH_EVERY_MS = 200;

/** Where a cluster's keys are, as far as its client knows. */
export class Topology {
  readonly cluster: ClusterClient;
  readonly keyPrefix: string;
  #refreshedAt = -Infinity;
  #lastStem = "";
  #lastSlot = 0;

  constructor(cluster: ClusterClient) {
    this.cluster = cluster;
    this.keyPrefix = cluster.options.keyPrefix ?? "";
  }

  slotOf(stem: string): number {
    if (stem !== this.#lastStem) {
      this.#lastStem = stem;
      this.#lastSlot = slotOf(this.keyPrefix + stem);
    }
    return this.#lastSlot;
  }

  /** The master's address, or nothing before the client has connected. */
  ownerOf(stem: string): string | undefined {
    return this.cluster.slots[this.slotOf(stem)]?.[0];
  }

  connectionTo(address: string): NodeClient | undefined {
    return this.cluster.nodes().find(({ options }) => `${options.host}:${options.port}` === address);
  }

  /** By itself the client learns of a failover only from commands that it routes, and the store routes its own. */
  refresh(): void {
    const now = performance.now();
    if (this.cluster.status !== "ready" || now - this.#refreshedAt < REFRESH_EVERY_MS) return;
    this.#refreshedAt = now;
    this.cluster.refreshSlotsCache();
  }
}
