import { Redis as Redis6 } from "ioredis";
import { Redis as Redis5 } from "ioredis5";

/** The `Redis` class of each major version of ioredis that Spillway supports. */
export const ioredisVersions = { 5: Redis5, 6: Redis6 };

/**
 * The clients of one server. `create(Redis, options)` makes one; `connect` takes ioredis's options, and
 * `ioredis: 5` for the older version.
 */
export function clientsOf(create) {
  const clients = [];
  return {
    connect({ ioredis = 6, ...options } = {}) {
      const client = create(ioredisVersions[ioredis], options);
      // Tests break connections on purpose, and ioredis prints every error that nobody listens for.
      client.on("error", () => {});
      clients.push(client);
      return client;
    },
    disconnect() {
      for (const client of clients.splice(0)) client.disconnect();
    },
  };
}
