/** Every contender's quota: high and long enough that no run is refused or sees a window end. */
export const LIMIT = 1_000_000_000;
export const WINDOW_MS = 3_600_000;
export const QUOTA = { limit: LIMIT, window: WINDOW_MS };
