import { once } from "node:events";
import { connect, createServer } from "node:net";
import { clientsOf } from "./clients.js";
import { HOST } from "./ports.js";

/** Starts a TCP relay to a loopback port. Clients that connect through it suffer the faults that it is asked for. */
export async function startRelay(firstTargetPort) {
  let targetPort = firstTargetPort;
  const sockets = new Set();
  let onReplyLost;

  const server = createServer({ noDelay: true }, (client) => {
    const target = connect({ host: HOST, port: targetPort, noDelay: true });
    const hangUp = () => {
      for (const socket of [client, target]) sockets.delete(socket.destroy());
    };
    for (const socket of [client, target]) sockets.add(socket.on("error", hangUp).on("close", hangUp));

    client.pipe(target);
    target.on("data", (reply) => {
      if (!onReplyLost) return client.write(reply);
      hangUp();
      onReplyLost();
      onReplyLost = undefined;
    });
  });
  await once(server.listen(0, HOST), "listening");

  const { port } = server.address();
  const clients = clientsOf((Redis, options) => new Redis({ host: HOST, port, ...options }));
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };

  return {
    host: HOST,
    port,
    url: `redis://${HOST}:${port}`,
    connect: clients.connect,
    /** Closes every open connection. New ones are accepted. */
    cut,
    /** Sends new connections to another port, as a managed service's address does after a failover. */
    pointAt(otherPort) {
      targetPort = otherPort;
    },
    /** Drops the next reply and closes its connection. Resolves once that has happened. */
    loseNextReply: () =>
      new Promise((resolve) => {
        onReplyLost = resolve;
      }),
    async stop() {
      clients.disconnect();
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
