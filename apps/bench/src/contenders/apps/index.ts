import type { Server } from "node:http";
import type { Observable } from "spillway";
import type { Backend } from "../../trials/backend.ts";
import { LAYERS, type Layer } from "../../trials/callers.ts";
import { LIMIT, QUOTA } from "../quota.ts";
import { storeFor } from "../spillway.ts";
import type { KeyOf } from "./app.ts";

const FRAMEWORKS = {
  express: () => import("./express.ts"),
  koa: () => import("./koa.ts"),
  fastify: () => import("./fastify.ts"),
  nest: () => import("./nest.ts"),
  hono: () => import("./hono.ts"),
  node: () => import("./node.ts"),
  fetch: () => import("./fetch.ts"),
  "wrapped-express": () => import("./wrapped-express.ts"),
};

export type Framework = keyof typeof FRAMEWORKS;

/** What stands before the handler. */
export interface Guard {
  kind: "bare" | "spillway" | "usual" | "hitlimit";
  layered?: boolean;
  /** For each address. Without it, and in the other layers, no caller comes near the limit. */
  limit?: number;
  /** More options for Spillway. */
  options?: object;
}

function keyOf(layer: Layer): KeyOf {
  const header = `x-${layer}`;
  return ({ headers }) => headers[header] as string;
}

export async function serve(
  framework: Framework,
  { kind, layered, limit = LIMIT, options }: Guard,
  backend: Backend | undefined,
  onHandled: () => void,
): Promise<{ server: Server; limiter: Observable | undefined }> {
  const app = (await FRAMEWORKS[framework]()).createApp();
  let limiter: Observable | undefined;
  const quota = { ...QUOTA, limit };
  // The address binds, and is last in a stack of peers, so the headers always tell of it.
  const layers = (layered ? LAYERS : (["address"] as const)).map((name) =>
    name === "address" ? { ...quota, name, key: undefined } : { ...QUOTA, name, key: keyOf(name) },
  );
  if (kind === "hitlimit") await app.hitlimit?.({ ...quota, headers: { standard: false } });
  if (kind === "usual") {
    for (const layer of layers) await app.usual?.(backend, `${layer.name}:`, layer.limit, layer.key);
  }
  if (kind === "spillway") {
    const rules = layered ? { rules: layers } : quota;
    limiter = await app.spillway({ ...rules, ...options, store: storeFor(backend) } as never);
  }
  const server = await app.finish(() => {
    onHandled();
    return { hello: "world" };
  });
  // Connections stand idle between turns.
  server.keepAliveTimeout = 600_000;
  return { server, limiter };
}
