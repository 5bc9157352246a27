// node-redis puts off each write with the global `setImmediate`. While an app's tests have faked that, the client is lent
// a real one for the store's commands. None of the app's own code runs before it is taken back.
import { setImmediate } from "../../real-time.ts";

export function withRealImmediate<Value>(send: () => Value): Value {
  if (globalThis.setImmediate === setImmediate) return send();
  const takeBack = lend();
  try {
    return send();
  } finally {
    takeBack();
  }
}

function lend(): () => void {
  const installed = globalThis.setImmediate;
  globalThis.setImmediate = putOff as typeof setImmediate;
  return () => {
    globalThis.setImmediate = installed;
  };
}

/** A long write makes the client put off another just after it, so the loan covers that too. */
function putOff(write: () => void): NodeJS.Immediate {
  let takeBack: () => void;
  setImmediate(() => {
    takeBack = lend();
    write();
  });
  return setImmediate(() => takeBack());
}
