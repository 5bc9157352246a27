export type WaitErrorCode = "WAIT_TIMEOUT" | "WAIT_QUEUE_FULL" | "WAIT_TOO_COSTLY" | "WAIT_CLOSED";

/** Why `wait` gave up. It rejects, so that the code after it runs only when allowed. */
export class WaitError extends Error {
  override readonly name = "WaitError";
  readonly code: WaitErrorCode;

  constructor(code: WaitErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function tooCostly(): WaitError {
  const message = "This cost is more than a rule ever allows at once, so no wait would help.";
  return new WaitError("WAIT_TOO_COSTLY", message);
}
