// The demo's stand-in for a database. Nothing here is secret: it is all printed at start.

export interface Account {
  id: string;
  plan: "free" | "pro";
  token: string;
}

export const ACCOUNTS: Account[] = [
  { id: "free-account", plan: "free", token: "demo-free-token" },
  { id: "pro-account", plan: "pro", token: "demo-pro-token" },
];

export const LOGIN = { username: "demo", password: "open-the-gates" };

/** A made-up token has no account. */
export function accountOf(token: string): Account | undefined {
  return ACCOUNTS.find((account) => account.token === token);
}
