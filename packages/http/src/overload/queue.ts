export const PRIORITIES = ["critical", "normal", "low"] as const;
export type Priority = (typeof PRIORITIES)[number];

/** A caller is light beside one who has this many times as many requests waiting. */
const HEAVY_RATIO = 4;

export interface Queued {
  readonly key: string;
  readonly priority: Priority;
}

interface Timed extends Queued {
  /** When it began to wait. */
  readonly since: number;
}

function first<Item>(items: Set<Item> | Map<unknown, Item>): Item | undefined {
  return items.values().next().value;
}

/** The callers of one priority, each with a line of requests. A caller is known only while some of them wait. */
class Rotation<Item extends Timed> {
  /** In the order of their turns. */
  readonly #lines = new Map<string, Item[]>();
  /** Checked only as lines grow, which a flooding caller's does all the time. */
  #longest: Item[] = [];
  #servedLast: string | undefined;

  add(item: Item): void {
    const line = this.#lines.get(item.key) ?? [];
    this.#lines.set(item.key, line);
    if (line.push(item) >= this.#longest.length) this.#longest = line;
  }

  delete(item: Item): void {
    const line = this.#lines.get(item.key) as Item[];
    line.splice(line.indexOf(item), 1);
    if (line.length === 0) this.#lines.delete(item.key);
  }

  takeTurn(staleBefore: number): Item | undefined {
    // A caller goes to the back only now, behind those who came while it was being served.
    const key = this.#servedLast as string;
    const served = this.#lines.get(key);
    if (served && this.#lines.delete(key)) this.#lines.set(key, served);
    const line = first(this.#lines);
    const item = line?.at(line[0].since < staleBefore ? -1 : 0);
    this.#servedLast = item?.key;
    return item;
  }

  isOfLightCaller({ key }: Queued): boolean {
    return ((this.#lines.get(key)?.length ?? 0) + 1) * HEAVY_RATIO <= this.#longest.length;
  }

  ofHeaviestCaller(): Item | undefined {
    return this.#longest[0] ?? first(this.#lines)?.[0];
  }
}

/** Gives out requests by priority, within one priority by caller in rotation, and for one caller in order. */
export class FairQueue<Item extends Timed> {
  readonly #byArrival = new Set<Item>();
  readonly #rotations = PRIORITIES.map(() => new Rotation<Item>());

  get size(): number {
    return this.#byArrival.size;
  }

  add(item: Item): void {
    this.#byArrival.add(item);
    this.#rotationOf(item).add(item);
  }

  /** Gives whether it was still waiting. */
  delete(item: Item): boolean {
    const wasWaiting = this.#byArrival.delete(item);
    if (wasWaiting) this.#rotationOf(item).delete(item);
    return wasWaiting;
  }

  oldest(): Item | undefined {
    return first(this.#byArrival);
  }

  /**
   * The next request of the caller whose turn it is: its oldest, or its newest if that one came before `staleBefore`.
   * The rotation moves on.
   */
  takeTurn(staleBefore: number): Item | undefined {
    let item: Item | undefined;
    for (const rotation of this.#rotations) item ??= rotation.takeTurn(staleBefore);
    return item;
  }

  /** Of a request that is about to be added: whether another caller of its priority has far more waiting. */
  isOfLightCaller(item: Queued): boolean {
    return this.#rotationOf(item).isOfLightCaller(item);
  }

  /** The request to give up when the queue is full: of the lowest priority, and of the caller who has most there. */
  mostExpendable(): Item | undefined {
    let item: Item | undefined;
    for (const rotation of this.#rotations.toReversed()) item ??= rotation.ofHeaviestCaller();
    return item;
  }

  #rotationOf({ priority }: Queued): Rotation<Item> {
    return this.#rotations[PRIORITIES.indexOf(priority)];
  }
}
