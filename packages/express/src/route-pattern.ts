import type { Request } from "express";

interface Route {
  path: unknown;
  methods: Record<string, boolean>;
}

interface Router {
  stack?: { route?: Route; handle: Router }[];
}

const patterns = new WeakMap<Route, string>();

/**
 * Express keeps no pattern for where a router is mounted, and `baseUrl` is the client's own text. So routes with
 * one pattern in different routers are told apart by their order in the app: `/:id`, then `/:id #2`.
 */
export function routePattern({ route, app }: Request): string | undefined {
  if (!route) return undefined;
  if (!patterns.has(route)) {
    // Express 4 has `_router`, and throws at `router`.
    const routes = new Set(routesIn((app._router ?? app.router) as Router));
    const place = [...routes].filter((other) => looksLike(other, route)).indexOf(route);
    patterns.set(route, `${app.path()}${route.path}${place > 0 ? ` #${place + 1}` : ""}`);
  }
  return patterns.get(route);
}

function routesIn({ stack = [] }: Router): Route[] {
  return stack.flatMap(({ route, handle }) => (route ? [route] : routesIn(handle)));
}

function looksLike(a: Route, b: Route): boolean {
  const sharesMethod =
    a.methods._all || b.methods._all || Object.keys(a.methods).some((name) => b.methods[name]);
  return sharesMethod && String(a.path) === String(b.path);
}
