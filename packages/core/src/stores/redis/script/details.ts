import type { Details } from "../../../kernel/types.ts";
import { type DetailsFields, Format } from "../wire-layout.ts";
import { sub, unpackBytes } from "./lua.ts";

/** Gives a check's details, and the position after them. */
export function readDetails(request: string, at: number): LuaMultiReturn<[Details, number]> {
  const [provisional, leaseMs, durationMs, longerThanMs, limit, keyLength, next] = unpackBytes<DetailsFields>(
    Format.Details,
    request,
    at,
  );
  const shownKey = keyLength > 0 ? sub(request, next, next + keyLength - 1) : undefined;
  const details = { provisional: provisional === 1, leaseMs, durationMs, longerThanMs, limit, shownKey };
  return $multi(details, next + keyLength);
}
