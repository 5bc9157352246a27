import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

export const HOST = "127.0.0.1";

/** A Cluster node talks to the others on its own port plus this. */
const BUS_OFFSET = 10_000;
const CLAIM_OFFSET = -5000;

/**
 * Claims a free port until `release`, so that no other test takes it while its server is down. The claim is
 * a listener on a twin port, which ends with this process. All lie below the ports of outgoing connections.
 */
export async function claimPort() {
  for (;;) {
    const port = randomInt(16_000, 21_000);
    const claim = await listen(port + CLAIM_OFFSET);
    if (claim && (await isFree(port)) && (await isFree(port + BUS_OFFSET))) {
      return { port, release: () => claim.close() };
    }
    claim?.close();
  }
}

async function isFree(port) {
  const server = await listen(port);
  if (server) await once(server.close(), "close");
  return server !== undefined;
}

async function listen(port) {
  const server = createServer().listen(port, HOST).unref();
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    if (error.code !== "EADDRINUSE") throw error;
  }
}
