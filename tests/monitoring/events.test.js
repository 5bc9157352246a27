import { setImmediate as nextTurn } from "node:timers/promises";
import { createLimiter } from "spillway";
import { expect, it, onTestFinished, vi } from "vitest";

const hourly = { limit: 1, window: "1h" };

it("fires `limited` for each rule that refuses, shadow rules too", () => {
  const rules = [
    { name: "trial", ...hourly, shadow: true },
    { name: "api", ...hourly, limit: 2 },
    { name: "edge", ...hourly, limit: 9 },
  ];
  const events = [];
  const limiter = createLimiter({ rules }).on("limited", (event) => events.push(event));
  const decisions = [1, 2, 3].map(() => limiter.consumeSync({ trial: "ada", api: "acct_1", edge: "ada" }));
  expect(events).toEqual([
    { rule: "trial", key: "ada", shadow: true, decision: decisions[1] },
    { rule: "trial", key: "ada", shadow: true, decision: decisions[2] },
    { rule: "api", key: "acct_1", shadow: false, decision: decisions[2] },
  ]);
});

it("fires `banned` once a ban, and nothing for a peek or a block", async () => {
  const limiter = createLimiter({ name: "login", ...hourly, ban: { after: 2, within: "1h", for: "2h" } });
  const [limited, banned] = [vi.fn(), vi.fn()];
  limiter.on("limited", limited).on("banned", banned);
  for (let index = 0; index < 6; index++) limiter.consumeSync("ada");
  await limiter.peek("ada");
  await limiter.block("bob", "1h");
  expect(limited).toHaveBeenCalledTimes(5);
  expect(banned.mock.calls).toMatchObject([[{ rule: "login", key: "ada", durationMs: 7_200_000 }]]);
});

it("stops calling a listener after `off`", () => {
  const [kept, dropped] = [vi.fn(), vi.fn()];
  const limiter = createLimiter({ ...hourly, limit: 0 });
  limiter.on("limited", kept).on("limited", dropped).off("limited", dropped).consumeSync("ada");
  expect([kept.mock.calls.length, dropped.mock.calls.length]).toEqual([1, 0]);
});

it.each([
  ["throws", () => JSON.parse("{")],
  ["rejects", async () => JSON.parse("{")],
  ["rejects with no error", () => Promise.reject(null)],
])("warns once of a listener that %s, and goes on", async (_how, listener) => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const next = vi.fn();
  const limiter = createLimiter({ ...hourly, limit: 0 }).on("limited", listener);
  limiter.on("limited", next);
  for (let index = 0; index < 3; index++) expect((await limiter.consume("ada")).allowed).toBe(false);
  await nextTurn();
  expect(next).toHaveBeenCalledTimes(3);
  expect(warn.mock.calls).toMatchObject([
    [expect.stringContaining('"limited"'), { code: "LISTENER_FAILED" }],
  ]);
});

it("lets a listener use the limiter", () => {
  const limiter = createLimiter({ rules: ["a", "b"].map((name) => ({ name, ...hourly })) });
  const keys = [];
  limiter.on("limited", ({ key, rule }) => keys.push(key) && limiter.consumeSync(`audit ${rule}`));
  limiter.consumeSync("ada");
  expect(limiter.consumeSync("ada").rules).toMatchObject([{ reason: "limited" }, { reason: "limited" }]);
  expect(keys).toEqual(["ada", "ada"]);
});
