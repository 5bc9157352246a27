import { createServer, type RequestListener } from "node:http";
import { rateLimit } from "spillway/node";
import type { App } from "./app.ts";

export function createApp(): App {
  let limit: ReturnType<typeof rateLimit> | undefined;
  return {
    async spillway(options) {
      limit = rateLimit(options);
      return limit.limiter;
    },
    async finish(answer) {
      const handler: RequestListener = (_, response) => {
        response.setHeader("content-type", "application/json").end(JSON.stringify(answer()));
      };
      return createServer(limit?.wrap(handler) ?? handler);
    },
  };
}
