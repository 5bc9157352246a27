import { once } from "node:events";
import { Agent, request } from "node:http";
import { connect as connectHttp2 } from "node:http2";
import { connect } from "node:net";
import { text } from "node:stream/consumers";

const HOST = "127.0.0.1";

/** Calls a server on this machine. `route` is such as "POST /login". Only `send` uses a connection again. */
export function clientOf(port, pool = new Agent({ keepAlive: true })) {
  function start(route = "GET /", headers = {}, agent = false) {
    const [method, path] = route.split(" ");
    return request({ host: HOST, port, method, path, headers, agent });
  }

  async function send(route, headers, body) {
    // A connection keeps the peer that it has been given.
    const call = start(route, headers, headers?.["x-test-peer"] ? false : pool);
    const [response] = await once(call.end(body), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  /** Sends bytes as they are, and leaves the socket open. */
  function open(bytes) {
    const socket = connect(port, HOST).on("error", () => {});
    socket.write(bytes, "latin1");
    return socket;
  }

  return {
    ...shorthands(port, send),
    open,
    /** Starts a request that reads nothing, and that the test will cut off with `destroy`. */
    begin: (route, headers) => ignoreEvents(start(route, headers)).end(),
    /** Starts a request whose body the test will write. */
    upload: (route, headers) => ignoreEvents(start(route, headers)),

    /** A request line that Node's client would refuse or tidy up. Gives the status. */
    async raw(route) {
      const answer = await text(open(`${route} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n`));
      return Number(answer.split(" ")[1]);
    },
  };
}

/** As `clientOf`, with all calls on one HTTP/2 session. */
export function http2ClientOf(port) {
  const session = connectHttp2(`http://${HOST}:${port}`).on("error", () => {});

  function start(route = "GET /", headers = {}, endStream = true) {
    const [method, path] = route.split(" ");
    return session.request({ ":method": method, ":path": path, ...headers }, { endStream });
  }

  async function send(route, headers, body) {
    const stream = start(route, headers, body === undefined).end(body);
    const [answer] = await once(stream, "response");
    return { status: answer[":status"], headers: answer, body: await text(stream) };
  }

  return {
    ...shorthands(port, send),
    session,
    begin: (route, headers) => ignoreEvents(start(route, headers)),
    upload: (route, headers) => ignoreEvents(start(route, headers, false)),
    raw: async (route) => (await send(route)).status,
  };
}

const ignoreEvents = (call) => call.on("error", () => {}).on("response", () => {});

function shorthands(port, send) {
  return {
    port,
    url: `http://${HOST}:${port}`,
    send,
    status: async (...call) => (await send(...call)).status,

    /** One request after another, each with its own headers. Gives the statuses. */
    async inTurn(headerSets, route) {
      const statuses = [];
      for (const headers of headerSets) statuses.push((await send(route, headers)).status);
      return statuses;
    },
  };
}

export const times = (count, make = () => ({})) => Array.from({ length: count }, (_, index) => make(index));

/** Such as `{ 200: 5, 429: 45 }`, from statuses or responses. */
export function tally(results) {
  const counts = {};
  for (const result of results) counts[result.status ?? result] = (counts[result.status ?? result] ?? 0) + 1;
  return counts;
}

export const remaining = ({ headers }) => Number(headers["x-ratelimit-remaining"]);
export const forwarded = (addresses) => ({ "x-forwarded-for": addresses });
/** Has the test server see the connection as coming from this address. */
export const peer = (address) => ({ "x-test-peer": address });
