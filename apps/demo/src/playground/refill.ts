import { ACCOUNTS } from "../api/accounts.ts";
import type { Api } from "../api/api.ts";

/** Clears the quotas of the visitor's address, of its logins as `username`, and of the demo's accounts. */
export async function refill(apis: Api[], address: string, username: string | undefined): Promise<void> {
  const callers = [address, ...ACCOUNTS.map(({ id }) => id), ...(username ? [[address, username]] : [])];
  await Promise.all(apis.flatMap(({ limiters }) => callers.map((caller) => limiters.quotas.reset(caller))));
}
