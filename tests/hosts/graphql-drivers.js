// What every GraphQL driver has to do with apps/nest/drivers.ts.
import { on, once } from "node:events";
import { until } from "@spillway/testkit";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { remaining } from "../http/support/client.js";

const REFUSED = "TOO_MANY_REQUESTS";
const QUERIES = [
  "{ me }",
  "{ me }",
  "{ me }",
  "{ a: _entities b: _entities }",
  "{ __typename }",
  "{ __schema { queryType { name } types { name } } }",
  '{ health __type(name: "Query") { name } }',
  "{ me @skip(if: true) }",
  "{ unknown }",
];

const codeOf = (answer) => [answer.errors ?? answer].flat()[0].extensions?.code;
const countsOf = async (app) => JSON.parse((await app.send("GET /counts")).body);

async function post(app, body, headers) {
  const json = { "content-type": "application/json", ...headers };
  const response = await app.send("POST /graphql", json, JSON.stringify(body));
  return { ...response, answer: JSON.parse(response.body) };
}

async function connect(app, protocol) {
  const socket = new WebSocket(`${app.url}/graphql`, protocol);
  onTestFinished(() => socket.terminate());
  const frames = on(socket, "message");
  const send = (frame) => socket.send(JSON.stringify(frame));
  async function receive(id) {
    const frame = JSON.parse((await frames.next()).value[0]);
    return frame.id === id ? frame : receive(id);
  }
  await once(socket, "open");
  send({ type: "connection_init", payload: {} });
  await receive(undefined);

  let count = 0;
  function begin(query) {
    const id = String(++count);
    send({ id, type: protocol === "graphql-ws" ? "start" : "subscribe", payload: { query } });
    return id;
  }
  return { socket, send, begin, ask: async (query) => (await receive(begin(query))).payload };
}

export function testDriver(driver, protocols, start) {
  it("charges each request once, whether or not it reaches a resolver", async () => {
    const bodies = [
      ...[...QUERIES, "{", 1].map((query) => ({ query })),
      {},
      [{ query: "{ __typename }" }, { query: "{ unknown }" }],
    ];
    const app = await start({ LIMIT: bodies.length + 1, KEY: "user" });
    const health = async () => (await post(app, { query: "{ __typename health }" })).answer.data.health;
    expect(await health()).toBe("ok");
    for (const [index, body] of bodies.entries())
      expect(remaining(await post(app, body)), JSON.stringify(body)).toBe(bodies.length - index);
    const mixed = [{ query: "{ health }" }, { query: "{ _entities }" }];
    expect(remaining(await post(app, mixed))).toBe(0);

    for (const body of bodies) {
      const { status, headers, answer } = await post(app, body);
      expect([status, codeOf([answer].flat()[0])], JSON.stringify(body)).toEqual([200, REFUSED]);
      expect(headers).toHaveProperty("retry-after");
    }
    const [exempt, refused] = (await post(app, mixed)).answer;
    expect([exempt.data.health, codeOf(refused)]).toEqual(["ok", REFUSED]);
    expect((await countsOf(app)).entities).toBe(3);
    expect(await health()).toBe("ok");
    expect(remaining(await post(app, { query: "{ me }" }, { authorization: "ada" }))).toBe(bodies.length);
  });

  it("charges a request once if the context holds a copy of it", async () => {
    const app = await start({ LIMIT: 2, CONTEXT: "copy" });
    for (const used of [1, 2]) {
      expect((await post(app, { query: "{ me }" })).answer.data).toEqual({ me: "ok" });
      expect((await countsOf(app)).used).toBe(used);
    }
  });

  it("counts by address what reaches no guard, if the key needs a user", async () => {
    const app = await start({ LIMIT: 3, KEY: "careless" });
    expect((await post(app, { query: "{ me }" }, { authorization: "ada" })).answer.data.me).toBe("ok");
    expect((await post(app, { query: "{ __typename }" })).answer).toEqual({ data: { __typename: "Query" } });
    expect((await post(app, { query: "{ unknown }" })).answer.errors[0].message).toContain("unknown");
    expect((await app.send("GET /missing")).status).toBe(404);
    expect((await app.send("GET /missing")).status).toBe(429);
  });

  if (driver === "YogaDriver") {
    it("keeps the driver's CORS headers and its status on a refusal", async () => {
      const app = await start({ LIMIT: 1 });
      await post(app, { query: "{ me }" });
      const origin = "http://localhost:5173";
      const { headers, answer } = await post(app, { query: "{ unknown }" }, { origin });
      expect([headers["access-control-allow-origin"], codeOf(answer)]).toEqual([origin, REFUSED]);

      const events = { "content-type": "application/json", accept: "text/event-stream" };
      const { status, body } = await app.send("POST /graphql", events, '{"query":"subscription { ticks }"}');
      expect([status, body]).toEqual([200, expect.stringContaining(REFUSED)]);
    });
  }

  if (protocols.includes("graphql-ws")) {
    it("charges an operation whose id is odd, or is used for another frame", async () => {
      const app = await start({ LIMIT: 1 });
      const client = await connect(app, "graphql-ws");
      client.send({ id: { odd: true }, type: "start", payload: { query: "{ unknown }" } });
      await until(async () => (await countsOf(app)).used === 1);

      client.socket._socket.cork();
      client.send({ id: client.begin("{ _entities }"), type: "junk" });
      client.socket._socket.uncork();
      expect(codeOf(await client.ask("{ _entities }"))).toBe(REFUSED);
      expect((await countsOf(app)).entities).toBe(0);
    });
  }

  it.each(protocols)("charges each operation over %s", async (protocol) => {
    const queries = [...QUERIES, "subscription { ticks }"];
    const app = await start({ LIMIT: queries.length + 1 });
    const client = await connect(app, protocol);
    for (const [index, query] of queries.entries()) {
      const answer = await client.ask(query);
      expect(codeOf(answer), query).not.toBe(REFUSED);
      if (query !== "{ unknown }") expect(Object.keys(answer), query).toEqual(["data"]);
      expect((await countsOf(app)).used, query).toBe(index + 1);
    }

    const leaver = await connect(app, protocol);
    leaver.begin("{");
    leaver.socket.close();
    await until(async () => (await countsOf(app)).used === queries.length + 1);

    for (const query of queries) expect(codeOf(await client.ask(query)), query).toBe(REFUSED);
    expect((await countsOf(app)).entities).toBe(2);
    expect((await client.ask("{ health }")).data.health).toBe("ok");
  });
}
