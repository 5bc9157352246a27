import { warn } from "../../monitoring/emitter.ts";
import type { StoreEvents, StoreObserver } from "../contract.ts";

/** Keeps a shared store's running figures, and tells its limiters about outages. */
export class Health {
  /** What messages call the store, such as "Redis". */
  readonly storeName: string;
  readonly observers: Set<StoreObserver> = new Set();
  calls = 0;
  outages = 0;
  shardsDown = 0;
  onRecovery: ((downMs: number) => void) | undefined;

  constructor(storeName: string) {
    this.storeName = storeName;
  }

  called(durationMs: number, operations: number): void {
    if (this.observers.size > 0) this.#tell("storeCall", { durationMs, operations });
  }

  wentDown(error: Error, shard: string | undefined): void {
    this.outages++;
    this.shardsDown++;
    if (this.#tell("storeDown", { error, shard })) return;
    const what = shard ? `${this.storeName} at ${shard}` : this.storeName;
    const advice =
      'Each rule follows its onStoreError until it is back. Listen for "storeDown" to handle this.';
    warn("STORE_DOWN", `${what} is unavailable (${error.message}). ${advice}`);
  }

  cameBack(downMs: number, shard: string | undefined): void {
    this.shardsDown--;
    this.onRecovery?.(downMs);
    this.#tell("storeUp", { downMs, shard });
  }

  #tell<Name extends keyof StoreEvents>(name: Name, event: StoreEvents[Name]): boolean {
    let heard = false;
    for (const observer of this.observers) heard = observer(name, event) || heard;
    return heard;
  }
}
