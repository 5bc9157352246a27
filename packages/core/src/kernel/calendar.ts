/** When the UTC month that holds `now` ends. Redis's Lua has no date functions. */
export function endOfMonth(now: number): number {
  const dayMs = 86_400_000;
  // Years counted from 1 March of year 0 end with their leap day, and their months repeat every 153 days.
  const day = Math.floor(now / dayMs) + 719_468;
  const firstDayOf = (year: number): number =>
    365 * year + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);

  let year = Math.floor(day / 365.2425) + 1;
  while (firstDayOf(year) > day) year--;
  const month = Math.floor((5 * (day - firstDayOf(year)) + 2) / 153);
  const nextMonth = firstDayOf(year) + Math.floor((153 * (month + 1) + 2) / 5);
  return (Math.min(nextMonth, firstDayOf(year + 1)) - 719_468) * dayMs;
}
