import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";

const HOST = "127.0.0.1";

/** Calls a server on this machine. `route` is such as "POST /login"; each call has a connection of its own. */
export function clientOf(port, agent = false) {
  function start(route = "GET /", headers = {}) {
    const [method, path] = route.split(" ");
    return request({ host: HOST, port, method, path, headers, agent }).end();
  }

  async function send(route, headers) {
    const [response] = await once(start(route, headers), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  /** Sends bytes as they are, and leaves the socket open. */
  function open(bytes) {
    const socket = connect(port, HOST).on("error", () => {});
    socket.write(bytes, "latin1");
    return socket;
  }

  return {
    url: `http://${HOST}:${port}`,
    send,
    open,
    status: async (route, headers) => (await send(route, headers)).status,
    /** Starts a request that the test will cut off with `destroy`. */
    begin: (route, headers) => start(route, headers).on("error", () => {}),

    /** One request after another, each with its own headers. Gives the statuses. */
    async inTurn(headerSets, route) {
      const statuses = [];
      for (const headers of headerSets) statuses.push((await send(route, headers)).status);
      return statuses;
    },

    /** A request line that Node's client would refuse or tidy up. Gives the status. */
    async raw(route) {
      const answer = await text(open(`${route} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n`));
      return Number(answer.split(" ")[1]);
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
