// One server of a fleet: `fork` it with a framework's name, a Redis URL, a key prefix and a scenario's name.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { FRAMEWORKS } from "./frameworks.js";

const [framework, url, prefix, scenario] = process.argv.slice(2);
const { adapter, build } = await FRAMEWORKS[framework]();
const client = new Redis(url);
const answer = (body = "ok", status = 200) => ({ status, headers: {}, body: String(body) });
const forever = () => new Promise(() => {});

const slots = (ttl) => ({
  use: [{ name: "slots", algorithm: "concurrency", limit: 10, ttl }],
  routes: {
    // Answers with how many handlers were running, over the whole fleet.
    "GET /work": async () => {
      const running = await client.incr(`${prefix}-running`);
      await sleep(20);
      await client.decr(`${prefix}-running`);
      return answer(running);
    },
    "GET /hang": forever,
    // Cuts the connection while the handler holds its slot.
    "GET /cut": ({ raw }) => forever(raw.destroy()),
  },
});

const SCENARIOS = {
  hundred: { use: [{ limit: 100, window: "1h" }], routes: { "GET /": async () => answer() } },
  slots: slots("1h"),
  lapsingSlots: slots("3s"),
  login: {
    use: [
      {
        name: "login",
        key: [adapter.ip(), adapter.user(({ headers }) => headers.username)],
        algorithm: "sliding-log",
        limit: 5,
        window: "15m",
        countIf: (status) => status === 401,
        ban: { after: 10, within: "15m", for: "1h", max: "1d" },
      },
    ],
    routes: {
      "POST /login": async ({ request, rateLimit }) => {
        if (request.headers.password !== "right") return answer("no", 401);
        await rateLimit.reset("login");
        return answer();
      },
    },
  },
};

const store = adapter.redisStore({ client, prefix, timeout: "20s" });
const { server, limiters } = await build({ ...SCENARIOS[scenario], store, onError: console.error });
// Cuts the connection while Redis is deciding.
server.on("request", ({ url, socket }) => url === "/leave" && socket.destroy());
await Promise.all([client.ping(), once(server.listen(0, "127.0.0.1"), "listening")]);
process.on("disconnect", () => process.exit());
process.on("message", async ([method, ...args]) =>
  process.send((await limiters[0][method](...args)) ?? null),
);
process.send(server.address().port);
