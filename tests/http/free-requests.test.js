import { fileURLToPath } from "node:url";
import { until } from "@spillway/testkit";
import { expect, it } from "vitest";
import { remaining, tally, times } from "./support/client.js";
import { captureWarnings, gate, onEveryFramework, onEveryStack } from "./support/suite.js";

const ok = () => {};
const EXEMPT = { limit: 5, window: "1h", exemptNotModified: true };
const TAGGED = { use: ["etag"], routes: { "GET /": ok, "POST /": ok } };
const FILES = { use: ["etag", { files: fileURLToPath(new URL("support", import.meta.url)) }], routes: {} };
const FAILURES = { limit: 5, window: "1h", countIf: (status) => status === 401 };
const ORIGIN = { origin: "https://app.example" };
const PREFLIGHT = { ...ORIGIN, "access-control-request-method": "POST" };

const used = async (app) => (await app.limiter.peek("127.0.0.1")).used;

onEveryStack(({ start, limited, header }) => {
  it.each([
    ["generated ETags", TAGGED, "GET /"],
    ["static files", FILES, "GET /client.js"],
  ])("refunds 304s and shows it in their own headers, with %s", async (_, settings, call) => {
    const app = await limited(EXEMPT, settings);
    const { etag } = (await app.send(call)).headers;
    for (let count = 0; count < 20; count++) {
      const response = await app.send(call, { "if-none-match": etag });
      expect([response.status, remaining(response)]).toEqual([304, 4]);
    }
    expect(await used(app)).toBe(1);
  });

  it("charges a stale ETag, a star, and a POST with the right ETag", async () => {
    const app = await limited(EXEMPT, TAGGED);
    const { etag } = (await app.send()).headers;
    const responses = [
      await app.send("GET /", { "if-none-match": '"stale"' }),
      await app.send("GET /", { "if-none-match": "*" }),
      await app.send("POST /", { "if-none-match": etag }),
    ];
    expect(responses.map(remaining)).toEqual([3, 2, 1]);
    expect(await used(app)).toBe(4);
  });

  it("refuses a caller with nothing left, even one whose ETag fits the refusal", async () => {
    const app = await limited(
      { ...EXEMPT, limit: 1, cost: ({ headers }) => Number(headers.cost ?? 1) },
      TAGGED,
    );
    const { etag } = (await app.send()).headers;
    expect(await app.status("GET /", { "if-none-match": etag })).toBe(429);
    // This refusal's body names no time, so its ETag stays the same.
    const refusal = await app.send("GET /", { cost: 2 });
    expect(await app.status("GET /", { cost: 2, "if-none-match": refusal.headers.etag ?? "*" })).toBe(429);
  });

  it("refunds only identified callers, and not the outer limit, if told so", async () => {
    const edge = { name: "edge", limit: 99, window: "1h", advertise: false };
    const app = await start({
      ...TAGGED,
      use: [edge, { ...EXEMPT, key: header("account"), exemptNotModified: "identified" }, "etag"],
    });
    const first = await app.send();
    const conditional = { "if-none-match": first.headers.etag };
    expect(remaining(await app.send("GET /", conditional))).toBe(3);
    expect(remaining(await app.send("HEAD /", { ...conditional, account: "ada" }))).toBe(5);
    expect(await used(app)).toBe(3);
  });

  it("lets 5 of 50 wrong passwords sent at once reach the handler", async () => {
    const app = await limited(FAILURES, { routes: { "POST /login": async () => ({ status: 401 }) } });
    expect(tally(await Promise.all(times(50, () => app.send("POST /login"))))).toEqual({ 401: 5, 429: 45 });
    expect(app.handled).toHaveLength(5);
  });

  it("refunds what countIf does not count", async () => {
    const app = await limited({
      ...FAILURES,
      countIf: async (status, { method }) => status === 404 && method === "GET",
    });
    expect(tally(await app.inTurn(times(12)))).toEqual({ 200: 12 });
    await app.send("GET /nowhere");
    await until(async () => (await used(app)) === 1);
  });

  it("keeps an aborted request charged, whatever its handler goes on to answer", async () => {
    const { opened, open } = gate();
    const app = await limited(FAILURES, { routes: { "GET /slow": () => opened, "GET /": ok } });
    const aborted = app.begin("GET /slow");
    await until(() => app.handled.length === 1);
    aborted.destroy();
    await until(() => app.handled[0].raw.destroyed);
    open();
    expect(remaining(await app.send())).toBe(3);
  });

  it("counts preflights apart, so that they neither spend the quota nor run free", async () => {
    const app = await limited({ limit: 2, window: "1h" }, { use: ["cors"], routes: { "POST /": ok } });
    const statuses = [];
    for (let round = 0; round < 3; round++)
      statuses.push(await app.status("OPTIONS /", PREFLIGHT), await app.status("POST /", ORIGIN));
    expect(statuses).toEqual([204, 200, 204, 200, 429, 429]);
  });

  it.each([
    ["the anonymous limit", { limit: 50, key: header("account"), anonymous: { limit: 2 } }],
    ["the anonymous limit alone", { limit: Infinity, key: header("account"), anonymous: { limit: 2 } }],
    ["the cost", { limit: 20, cost: 10 }],
  ])("holds a preflight that reaches a handler to %s", async (_, rule) => {
    const page = () => ({ headers: { "access-control-allow-methods": "GET" }, body: "a page" });
    const app = await limited({ ...rule, window: "1h" }, { routes: { "ALL /": page } });
    await Promise.all(times(8, () => app.send("OPTIONS /", PREFLIGHT)));
    expect(await app.status("OPTIONS /", PREFLIGHT)).toBe(429);
    expect(app.handled).toHaveLength(2);
    expect(await app.status()).toBe(200);
    await app.limiter.reset("127.0.0.1");
    expect(await app.status("OPTIONS /", PREFLIGHT)).toBe(200);
  });

  it("refuses the preflights of a blocked caller", async () => {
    const app = await limited({ limit: 9, window: "1h" }, { routes: { "ALL /": ok } });
    await app.limiter.block("127.0.0.1", "1h");
    expect(await app.status("OPTIONS /", PREFLIGHT)).toBe(429);
  });

  it("takes no request with a body for a preflight", async () => {
    const app = await limited({ limit: 1, window: "1h" }, { routes: { "ALL /": ok } });
    await app.send();
    expect(await app.status("OPTIONS /", { ...PREFLIGHT, "transfer-encoding": "chunked" })).toBe(429);
  });

  it("keeps the CORS headers on a refusal", async () => {
    const app = await start({ use: ["cors", { limit: 1, window: "1h" }], routes: { "POST /": ok } });
    await app.send("POST /", ORIGIN);
    expect(await app.send("POST /", ORIGIN)).toMatchObject({
      status: 429,
      headers: { "access-control-allow-origin": "*" },
    });
  });
});

onEveryFramework(({ limited, header }) => {
  it.each([
    ["its tag in a list", { "if-none-match": '"x", W/"a,b"' }, { etag: '"a,b"' }, 0],
    ["a tag that it does not repeat", { "if-none-match": '"a"' }, {}, 0],
    ["another tag", { "if-none-match": '"a"' }, { etag: '"b"' }, 1],
    ["a star", { "if-none-match": '"a", *' }, {}, 1],
    ["no validator", {}, { etag: '"a"' }, 1],
  ])("a handler's own 304 to %s", async (_, sent, headers, charged) => {
    const app = await limited(EXEMPT, { routes: { "GET /": () => ({ status: 304, headers }) } });
    expect(remaining(await app.send("GET /", sent))).toBe(5 - charged);
    expect(await used(app)).toBe(charged);
  });

  it("refunds a file's own date, but not one in the future", async () => {
    const app = await limited(EXEMPT, FILES);
    const since = (date) => app.send("GET /client.js", { "if-modified-since": date });
    const { headers } = await app.send("GET /client.js");
    const responses = [await since(headers["last-modified"]), await since("Fri, 01 Jan 2100 00:00:00 GMT")];
    expect(responses.map((response) => [response.status, remaining(response)])).toEqual([
      [304, 4],
      [304, 3],
    ]);
  });

  it("does not hold preflights, which carry no key, to the anonymous limit", async () => {
    const app = await limited(
      { limit: 3, window: "1h", key: header("account"), anonymous: { limit: 1 } },
      { use: ["cors"] },
    );
    expect(
      await app.inTurn(
        times(4, () => PREFLIGHT),
        "OPTIONS /",
      ),
    ).toEqual([204, 204, 204, 429]);
  });

  it("keeps the charge when countIf gives no answer", async () => {
    const app = await limited({ ...FAILURES, limit: 2, countIf: () => {} });
    expect(await app.inTurn(times(3))).toEqual([200, 200, 429]);
  });

  it("keeps the charge, and warns once, when countIf fails", async () => {
    const warnings = captureWarnings();
    const app = await limited({ ...FAILURES, limit: 2, countIf: () => Promise.reject(new Error("broken")) });
    expect(await app.inTurn(times(3))).toEqual([200, 200, 429]);
    expect(warnings).toEqual(["COUNT_IF_FAILED"]);
  });
});
