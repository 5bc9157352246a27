/** A clock that moves only when told to. Pass its `now` to `memoryStore`. */
export function createClock(startMs = Date.UTC(2030, 0, 15, 12, 30)) {
  let nowMs = startMs;
  return {
    now: () => nowMs,
    /** Moves to this many milliseconds after the start, forwards or back. */
    at(offsetMs) {
      nowMs = startMs + offsetMs;
    },
    advance(ms) {
      nowMs += ms;
    },
  };
}
