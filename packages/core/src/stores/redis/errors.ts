// What Redis's errors mean for the store. Redis 6 wraps an error from inside a script, so codes are searched for.

/** The server answered, and did nothing. */
export class TurnedAway extends Error {}

/** The server would not let a script read one of the keys that it had not declared. */
export class KeyRefused extends TurnedAway {}

/** The script writes last, and each of these stops it before or at its first write. */
const REFUSALS =
  /\b(ASK|BUSY|CLUSTERDOWN|CROSSSLOT|LOADING|MASTERDOWN|MISCONF|MOVED|NOAUTH|NOPERM|NOREPLICAS|NOSCRIPT|OOM|READONLY|TRYAGAIN)\b/;

/** node-redis's word for a command that was withdrawn before it was written. */
const WITHDRAWN = "The command was aborted";

/** Any other error, such as a closed connection or a proxy's timeout, leaves it open whether the script ran. */
export function didNotRun(error: Error): boolean {
  return error instanceof TurnedAway || error.message === WITHDRAWN || REFUSALS.test(error.message);
}

const DENIED_IN_SCRIPT =
  /can't run this command|ACL failure in script|not allowed from script|Unknown Redis command/i;

export function deniesCommand(error: Error | undefined): boolean {
  return error !== undefined && DENIED_IN_SCRIPT.test(error.message);
}

/** Set-ups under which the script can never run, and what to do about each. */
const FIXES: [RegExp, string][] = [
  [/^MOVED /, "This server is one node of a Cluster, so pass a Cluster client."],
  [DENIED_IN_SCRIPT, "Let scripts call MGET, GETRANGE, SET, SETRANGE, PEXPIRE and DEL."],
  [
    /\bNOPERM\b|can't access at least one of the keys/,
    "Let this user run EVAL and EVALSHA on keys with the store's prefix.",
  ],
  [
    /unknown command|unsupported command|command is disabled/i,
    "The store needs a server that runs Lua scripts.",
  ],
  [/non ?deterministic/, "The store needs Redis 5 or later."],
  [/global variable 'struct'|global 'struct'/, "The store needs a server whose Lua has the struct library."],
];

/** Adds the fix to an error that waiting will not cure. */
export function explained(error: Error): Error {
  const fix = FIXES.find(([pattern]) => pattern.test(error.message))?.[1];
  if (!fix) return error;
  return new Error(`This Redis cannot run the store's script. ${fix} It said: ${error.message}`, {
    cause: error,
  });
}
