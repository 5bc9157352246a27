import { withPrelude } from "./prelude.js";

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

/** Runs ahead of a script. Expiries are kept in a hash, on the test's clock, so that no real one can lapse. */
const PRELUDE = `
local real, expire, now = redis, table.remove(ARGV) == "true", tonumber(table.remove(ARGV))
for _, key in ipairs(KEYS) do
  if expire and now > tonumber(real.call("HGET", "clock:expiries", key) or now) then real.call("DEL", key) end
end
local function expireIn(key, ms)
  assert(string.match(ms, "^[1-9]%d*$"), "Not a time to live: " .. ms)
  return real.call("HSET", "clock:expiries", key, string.format("%d", now + ms))
end
local time = { tostring(math.floor(now / 1000)), tostring(now % 1000 * 1000) }
local redis = setmetatable({
  pcall = function(command, ...) return command == "TIME" and time or real.pcall(command, ...) end,
  call = function(command, ...)
    local key, value, option, ms = ...
    if command == "TIME" then return time end
    if command == "PEXPIRE" then return expireIn(key, value) end
    if command ~= "SET" or option ~= "PX" then return real.call(command, ...) end
    expireIn(key, ms)
    return real.call("SET", key, value)
  end,
}, { __index = real })
`;

/**
 * Wraps an ioredis `Redis` so that a store's real script runs on the real server, but reads `clock` as it
 * stood when the script was sent. Keys expire on that clock too, or never with `expire: false`.
 */
export function withClock(client, clock, { expire = true } = {}) {
  // A store listens once to each client, and takes every wrapper for another.
  client.setMaxListeners(0);
  return withPrelude(client, PRELUDE, () => [String(clock.now()), String(expire)]);
}
