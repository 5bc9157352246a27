import { createServer } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { rateLimit } from "spillway/fetch";
import type { App } from "./app.ts";

const address = (_: Request, bindings: unknown) => (bindings as HttpBindings).incoming.socket.remoteAddress;

/** A `Request` handler, on Hono's server for Node. */
export function createApp(): App {
  let limit: ReturnType<typeof rateLimit> | undefined;
  return {
    async spillway(options) {
      limit = rateLimit({ ...options, address });
      return limit.limiter;
    },
    async finish(answer) {
      const handler = (_request: Request, _bindings: unknown) => Response.json(answer());
      return createServer(getRequestListener(limit?.wrap(handler) ?? handler));
    },
  };
}
