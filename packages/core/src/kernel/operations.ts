import { Operation } from "./types.ts";

/** Whether the operation charges what it allows. */
export function spends(operation: Operation): boolean {
  return operation === Operation.Consume || operation === Operation.Attempt;
}

/** Whether it gives a verdict. */
export function decides(operation: Operation): boolean {
  return operation === Operation.Consume || operation === Operation.Attempt || operation === Operation.Peek;
}

/** Whether it is about an earlier charge, whose receipt the check has. */
export function followsUp(operation: Operation): boolean {
  return operation === Operation.Settle || operation === Operation.Renew;
}

/** Whether it gives a receipt for whatever it is asked to charge. */
export function alwaysCharges(operation: Operation): boolean {
  return operation === Operation.Renew || operation === Operation.Charge;
}
