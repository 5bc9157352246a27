/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A sleep that can be ended early, even before it begins. An AbortSignal costs many decisions' time. */
export class Nap {
  isOver = false;
  #wake: (() => void) | undefined;

  async sleep(ms: number): Promise<void> {
    for (let left = ms; left > 0 && !this.isOver; left -= MAX_TIMER_MS) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((wake) => {
        this.#wake = wake;
        timer = setTimeout(wake, Math.min(left, MAX_TIMER_MS));
      });
      clearTimeout(timer);
    }
  }

  end(): void {
    this.isOver = true;
    this.#wake?.();
  }
}
