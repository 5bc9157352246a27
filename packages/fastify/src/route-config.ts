import type { FastifyRequest } from "fastify";

type Config = FastifyRequest["routeOptions"]["config"];
type WithContext = Record<symbol, { config?: Config } | undefined>;

/** Where Fastify keeps a request's route. It is found by looking, and nothing depends on finding it. */
let contextKey: symbol | undefined;

/** `request.routeOptions.config`. That getter gathers a dozen options anew each time, which is slow. */
export function configOf(request: FastifyRequest): Config {
  return (contextKey && (request as unknown as WithContext)[contextKey]?.config) ?? findConfig(request);
}

function findConfig(request: FastifyRequest): Config {
  const { config } = request.routeOptions;
  const holdsIt = (key: symbol): boolean => (request as unknown as WithContext)[key]?.config === config;
  if (config) contextKey = Object.getOwnPropertySymbols(request).find(holdsIt);
  return config;
}
