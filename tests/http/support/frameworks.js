// Builds one description of an app in each framework:
//   http2       serve HTTP/2, on a framework that is marked as having it
//   trustProxy  the framework's own setting: true, or a number of hops
//   use         in order: a rate limit's options, "cors", "etag", { files: folder }, or { signIn(request) }
//   routes      { "POST /login": handler }, or [rate limit options, handler] for a limit on that route alone
// A handler gets { request, rateLimit, raw } and gives { status?, headers?, body? }.

async function express(version) {
  const { buildExpress } = await import("./hosts/express.js");
  const { default: framework } = await import(version);
  return { adapter: await import("spillway/express"), build: (app) => buildExpress(framework, app) };
}

async function koa(version) {
  const { buildKoa } = await import("./hosts/koa.js");
  const { default: Koa } = await import(version);
  return { adapter: await import("spillway/koa"), http2: true, build: (app) => buildKoa(Koa, app) };
}

async function nest(platform) {
  const { buildNest } = await import("./hosts/nest.js");
  const build = (app) => buildNest(platform, app);
  return { adapter: await import("spillway/nest"), http2: platform === "fastify", build };
}

const host = async (adapter, build) => ({ adapter: await import(adapter), http2: true, build });

/** Each loads a framework and gives `{ adapter, http2, build }`. A server process needs only one of them. */
export const FRAMEWORKS = {
  "Express 4": () => express("express4"),
  "Express 5": () => express("express"),
  "Koa 2": () => koa("koa2"),
  "Koa 3": () => koa("koa"),
  "Fastify 5": async () => host("spillway/fastify", (await import("./hosts/fastify.js")).buildFastify),
  "Nest on Express": () => nest("express"),
  "Nest on Fastify": () => nest("fastify"),
  "Hono 4": async () => host("spillway/hono", (await import("./hosts/web.js")).buildHono),
  Fetch: async () => host("spillway/fetch", (await import("./hosts/web.js")).buildFetch),
  Node: async () => host("spillway/node", (await import("./hosts/node.js")).buildNode),
};
