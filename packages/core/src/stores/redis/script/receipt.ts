import type { Receipt } from "../../../kernel/types.ts";
import { Format, type ReceiptFields } from "../wire-layout.ts";
import { batch } from "./batch.ts";
import { unpackBytes } from "./lua.ts";

export function readReceipt(at: number): Receipt {
  const [cost, provisional, generation, expiresAt, used] = unpackBytes<ReceiptFields>(
    Format.Receipt,
    batch.request,
    at,
  );
  return { cost, provisional: provisional === 1, generation, expiresAt, used };
}
