import slotOf from "cluster-key-slot";
import { performance } from "../../real-time.ts";
import type { ClusterMap, Driver } from "../drivers/driver.ts";

const REFRESH_EVERY_MS = 200;

/** Where a caller's keys are in a Cluster, as far as its client knows. */
export class Topology {
  readonly driver: Driver;
  readonly map: ClusterMap;
  #refreshedAt = -Infinity;
  #lastPrefix = "";
  #lastSlot = 0;

  constructor(driver: Driver, map: ClusterMap) {
    this.driver = driver;
    this.map = map;
  }

  slotOf(keyPrefix: string): number {
    if (keyPrefix !== this.#lastPrefix) {
      this.#lastPrefix = keyPrefix;
      this.#lastSlot = slotOf(keyPrefix);
    }
    return this.#lastSlot;
  }

  /** The master's address, or nothing before the client has connected. */
  ownerOf(keyPrefix: string): string | undefined {
    return this.map.masterOf(this.slotOf(keyPrefix));
  }

  /** By itself the client learns of a failover only from commands that it routes, and the store routes its own. */
  refresh(): void {
    const now = performance.now();
    if (this.driver.state() !== "ready" || now - this.#refreshedAt < REFRESH_EVERY_MS) return;
    this.#refreshedAt = now;
    this.map.refresh();
  }
}
