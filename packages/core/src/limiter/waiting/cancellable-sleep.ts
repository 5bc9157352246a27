/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A sleep that can be cancelled, even before it begins. An AbortSignal would cost as much as many decisions. */
export class CancellableSleep {
  isCancelled = false;
  #wake: (() => void) | undefined;

  async sleep(ms: number): Promise<void> {
    for (let left = ms; left > 0 && !this.isCancelled; left -= MAX_TIMER_MS) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((wake) => {
        this.#wake = wake;
        timer = setTimeout(wake, Math.min(left, MAX_TIMER_MS));
      });
      clearTimeout(timer);
    }
  }

  cancel(): void {
    this.isCancelled = true;
    this.#wake?.();
  }
}
