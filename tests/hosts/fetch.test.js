import { until } from "@spillway/testkit";
import { rateLimit, route, user } from "spillway/fetch";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { times } from "../http/support/client.js";
import { captureWarnings } from "../http/support/suite.js";

const TWO = { name: "two", limit: 2, window: "1h" };
const SLOT = { algorithm: "concurrency", limit: 1 };
const address = () => "192.0.2.1";
const ok = () => new Response("ok");
const request = (init) => new Request("http://localhost/items/7", init);
const left = (response) => response.headers.get("x-ratelimit-remaining");
const used = async ({ limiter }) => (await limiter.peek("192.0.2.1")).used;

// These limits are made just before their first request, which Spillway warns of.
beforeEach(() => void captureWarnings());

async function statuses(count, call) {
  const seen = [];
  for (const index of times(count, (index) => index)) seen.push((await call(index)).status);
  return seen;
}

it.each([
  ["Bun's server", (ip) => [request(), { requestIP: () => ({ address: ip }) }]],
  ["Deno's info", (ip) => [request(), { remoteAddr: { hostname: ip } }]],
  ["SvelteKit's options", (ip) => [request(), { getClientAddress: () => ip }]],
  ["SvelteKit's event", (ip) => [{ request: request(), getClientAddress: () => ip }]],
])("takes the peer from %s, and passes every argument on", async (_, argumentsFor) => {
  const handler = vi.fn(ok);
  const limited = rateLimit({ ...TWO, limit: 1 }).wrap(handler);
  const calls = ["192.0.2.1", "192.0.2.2", "192.0.2.1"].map(argumentsFor);
  expect(await statuses(3, (index) => limited(...calls[index]))).toEqual([200, 200, 429]);
  expect(handler.mock.calls).toEqual(calls.slice(0, 2));
});

it("asks for the address once, though the handler settles later", async () => {
  const asked = vi.fn(address);
  const limit = rateLimit({ ...TWO, address: asked });
  await null;
  await limit.wrap((request) => limit.decisionOf(request).settle({ two: 0 }).then(ok))(request());
  expect([asked.mock.calls.length, await used(limit)]).toEqual([1, 0]);
});

it.each([
  ["no source", {}],
  ["proxies that are trusted by address", { trustProxy: "10.0.0.0/8" }],
  ["a function that gives nothing", { address: () => null }],
  ["a function that gives no address", { address: () => "192.0.2.1, 10.0.0.1" }],
])("believes no header and shares no counter with %s", async (_, options) => {
  const limited = rateLimit({ ...TWO, ...options }).wrap(ok);
  const forged = request({ headers: { "x-forwarded-for": "192.0.2.9" } });
  await expect(limited(forged, { params: {} })).rejects.toMatchObject({
    name: "ConfigError",
    message: expect.stringMatching(/address.*trustProxy/),
  });
});

it("believes the header as far as trustProxy counts", async () => {
  const limited = rateLimit({ ...TWO, trustProxy: 1 }).wrap(ok);
  const from = (chain) => limited(request({ headers: { "x-forwarded-for": chain } }));
  expect(await statuses(3, (index) => from(`198.51.100.${index}, 192.0.2.1`))).toEqual([200, 200, 429]);
  expect((await from("192.0.2.2")).status).toBe(200);
});

it("needs no address for a caller with a key, and reads the user from an event", async () => {
  const limit = rateLimit({ ...TWO, limit: 0, match: "/items/:id", key: [route(), user()] });
  await limit.wrap(ok)({ request: request(), locals: { user: { id: "ada" } } });
  expect(limit.limiter.stats().mostRefused[0].key).toBe('["GET /items/:id","ada"]');
});

it("refuses route() without a match at start-up", () => {
  expect(() => rateLimit({ ...TWO, key: [user(), route()] })).toThrow(/route\(\) needs.*match/);
});

/** Next's request answers `clone` with a function of its own, and binds the other methods. */
function likeNext(target) {
  return new Proxy(target, {
    get(_, name) {
      if (name === "clone") return () => likeNext(target.clone());
      return typeof target[name] === "function" ? target[name].bind(target) : target[name];
    },
  });
}

describe.each([
  ["a Request", request],
  ["a proxy of one", (init) => likeNext(request(init))],
])("the body of %s", (_, make) => {
  const post = (body) => make({ method: "POST", body, duplex: "half" });
  const bytes = (text) => new TextEncoder().encode(text);

  it.each([
    ["gives no list as a key", (name) => name, [200, 200, 429]],
    ["can be a part of the app's own list", (name) => ["shop", name[1]], [200, 200, 200]],
  ])("%s", async (_, idOf, expected) => {
    const key = async (sent) => idOf((await sent.clone().json()).name);
    const limited = rateLimit({ ...TWO, address, key }).wrap(async (sent) =>
      Response.json(await sent.json()),
    );
    expect(await statuses(3, (index) => limited(post(`{ "name": ["ada", ${index}] }`)))).toEqual(expected);
  });

  it.each([
    ["json()", (sent) => sent.json()],
    ["a clone", (sent) => sent.clone().text()],
    ["its stream", (sent) => sent.body.pipeTo(new WritableStream())],
  ])("is cut off and frees its slot when it stalls under %s", async (_, read) => {
    const limit = rateLimit({ ...SLOT, address, ttl: "100ms" });
    const stalled = new ReadableStream({ start: (source) => source.enqueue(bytes("{")) });
    await expect(limit.wrap((sent) => read(sent).then(ok))(post(stalled))).rejects.toMatchObject({
      status: 408,
    });
    expect(await used(limit)).toBe(0);
  });

  it("reads as ever under two limits that hold slots", async () => {
    const [outer, inner] = ["a", "b"].map((name) => rateLimit({ ...SLOT, name, address }));
    const limited = outer.wrap(
      inner.wrap(async (sent) => {
        const seen = [Boolean(sent.body), await sent.clone().text(), sent.bodyUsed];
        seen.push((await sent.formData()).get("name"), sent.bodyUsed);
        return Response.json([...seen, await sent.text().catch((error) => error.name)]);
      }),
    );
    const response = await limited(post(new URLSearchParams({ name: "ada" })));
    expect(await response.json()).toEqual([true, "name=ada", false, "ada", true, "TypeError"]);
  });
});

it.each([
  ["a redirect", () => Response.redirect("http://localhost/next", 307), 307],
  ["a response of fetch", () => fetch("data:,hello"), 200],
])("puts the headers on %s, which is immutable", async (_, handler, status) => {
  const response = await rateLimit({ ...TWO, address }).wrap(handler)(request());
  expect([response.status, left(response)]).toEqual([status, "1"]);
});

it("gives back the handler's own response unless a slot has to follow its body", async () => {
  const own = ok();
  const limit = rateLimit({ ...TWO, address, countIf: () => false, exemptNotModified: true });
  expect(await limit.wrap(() => own)(request())).toBe(own);
  await until(async () => (await used(limit)) === 0);
  expect(await limit.wrap(() => undefined)(request())).toBeUndefined();
});

it("charges one Request each time that it is sent, and once through stacked wrappers", async () => {
  const limit = rateLimit({ ...TWO, address });
  const wide = rateLimit({ limit: 9, window: "1h", address });
  const decisions = (given) => Response.json(limit.decisionOf(given).rules.map((rule) => rule.remaining));
  const limited = limit.wrap(wide.wrap(limit.wrap(decisions)));
  const same = request();
  const first = await limited(same);
  expect([left(first), await first.json()]).toEqual(["1", [1, 8]]);
  expect(await statuses(2, () => limited(same))).toEqual([200, 429]);
});

it.each([
  ["SvelteKit's error", { status: 401 }],
  ["Next's unauthorized()", Object.assign(new Error(), { digest: "NEXT_HTTP_ERROR_FALLBACK;401" })],
  ["a Response", new Response(null, { status: 401 })],
])("shows countIf the status of %s when it is thrown", async (_, thrown) => {
  const countIf = vi.fn(() => true);
  const limited = rateLimit({ ...TWO, address, countIf }).wrap(() => Promise.reject(thrown));
  await expect(limited(request())).rejects.toBe(thrown);
  await until(() => countIf.mock.calls[0]?.[0] === 401);
});

it.each([
  ["ends", ({ source }) => source.close()],
  ["fails", ({ source }) => source.error(new Error("broken"))],
  ["is cancelled", ({ response }) => response.body.cancel()],
  ["loses its client", ({ client }) => client.abort()],
])("holds a slot until a stream %s", async (_, end) => {
  const limit = rateLimit({ ...SLOT, address });
  const client = new AbortController();
  let source;
  const body = new ReadableStream({ start: (controller) => (source = controller) });
  const sent = request({ signal: client.signal });
  const response = await limit.wrap(() => new Response(body))(sent);
  expect([await used(limit), sent.signal.aborted]).toEqual([1, false]);
  await end({ source, response, client });
  await until(async () => (await used(limit)) === 0);
});

it.each([
  ["a whole body", {}, ok],
  ["a HEAD's stream", { method: "HEAD" }, () => new Response(new ReadableStream())],
  [
    "an endless stream, after ttl",
    {},
    () => new Response(new ReadableStream({ pull: (it) => it.enqueue("a") })),
  ],
])("frees the slot when nobody reads %s", async (title, init, handler) => {
  const limit = rateLimit({ ...SLOT, address, ttl: title.includes("ttl") ? "100ms" : "1h" });
  await limit.wrap(handler)(request(init));
  await until(async () => (await used(limit)) === 0);
});

it("gives respond's response the refusal's status, unless it has one of its own", async () => {
  const refusal = (respond) => rateLimit({ ...TWO, limit: 0, address, respond }).wrap(ok)(request());
  const responses = [await refusal(ok), await refusal(() => Response.redirect("http://localhost/wait", 303))];
  expect(responses.map((response) => [response.status, left(response)])).toEqual([
    [429, "0"],
    [303, "0"],
  ]);
});
