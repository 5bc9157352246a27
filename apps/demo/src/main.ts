import { ACCOUNTS } from "./api/accounts.ts";

const host = process.env.HOST?.trim() || "127.0.0.1";
const portText = process.env.PORT?.trim() || "3000";
const port = Number(portText);
const redisUrl = process.env.REDIS_URL?.trim() || undefined;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

if (!/^\d+$/.test(portText) || port > 65_535) {
  fail(`PORT needs a whole number from 0 to 65535, but was ${JSON.stringify(portText)}.`);
}
// The value stays out of the message, as it may hold a password.
if (redisUrl && !(/^rediss?:\/\//.test(redisUrl) && URL.canParse(redisUrl))) {
  fail("REDIS_URL needs a URL such as redis://localhost:6379. Leave it out to count in memory.");
}

// The frameworks take a second to load, so a bad setting is told first.
const { startDemo } = await import("./server.ts");
const demo = await startDemo({ host, port, redisUrl }).catch((error: NodeJS.ErrnoException) => {
  if (error.code === "EADDRINUSE") fail(`Port ${port} is in use. Pick another: PORT=${port + 1} npm start`);
  if (error.syscall) fail(`Cannot listen on ${host}, port ${port} (${error.code}). Check HOST and PORT.`);
  throw error;
});

// The listeners stay: under npm one Ctrl-C can arrive twice, and the second must not cut the clean-up short.
const interrupted = new Promise((resolve) =>
  process.on("SIGINT", resolve).on("SIGTERM", resolve).on("SIGHUP", resolve),
);

console.log(`
Spillway demo, counting in ${redisUrl ? "Redis" : "memory"}

  Playground  ${demo.url}
  API         ${demo.url}/express, /koa, /fastify, /nest and /hono
  Tokens      ${ACCOUNTS.map(({ token, plan }) => `${token} (${plan} plan)`).join(", ")}

Try it, with and without a token:

  curl -i ${demo.url}/express/repos/spillway/spillway
  curl -i ${demo.url}/koa/search -H "Authorization: Bearer ${ACCOUNTS[0].token}"

Ctrl-C stops it.`);

await interrupted;
await demo.close();
process.exit();
