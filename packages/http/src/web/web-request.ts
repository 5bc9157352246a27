import { parseAddress } from "../address/parse.ts";
import { LOST_ADDRESS, type RequestReader } from "../host.ts";

/** The parts of a host that a `Request` supplies. */
export function webRequest<Req>(
  rawRequest: (request: Req) => Request,
  runtimeOf: (request: Req) => unknown,
): Pick<RequestReader<Req>, "method" | "header" | "hasBody" | "targets"> {
  return {
    method(request) {
      const { method } = rawRequest(request);
      // `Request` puts only the commonest methods in upper case.
      return method === "GET" || method === "POST" ? method : method.toUpperCase();
    },
    header: (request, name) => rawRequest(request).headers.get(name) ?? undefined,
    hasBody: (request) => hasBody(rawRequest(request), Object(runtimeOf(request))),
    targets(request) {
      const { url } = rawRequest(request);
      return [url.replace(/^[^/]*\/\/[^/]*/, "")];
    },
  };
}

/** On Node, every OPTIONS gets a stream, however empty. And HTTP/2 needs no header to announce a body. */
function hasBody(request: Request, { incoming, remoteAddr, requestIP }: Runtime): boolean {
  const length = request.headers.get("content-length");
  if (request.headers.has("transfer-encoding")) return true;
  if (length !== null) return Number(length) > 0;
  return remoteAddr || requestIP ? request.body !== null : incoming?.stream?.endAfterHeaders === false;
}

/** What runtimes pass beside a `Request`. */
interface Runtime {
  /** Bun's server. */
  requestIP?(request: Request): { address: string } | null;
  /** Deno. */
  remoteAddr?: { hostname?: string };
  /** SvelteKit. */
  getClientAddress?(): string;
  /** @hono/node-server. */
  incoming?: { socket?: { remoteAddress?: string }; stream?: { endAfterHeaders: boolean } };
}

/** The peer that a user's `address` function gave, or else the one that the runtime knows. */
export function peerFrom(given: unknown, request: Request, runtime: unknown): string | undefined {
  // Anything but an address would put all callers on one counter.
  const address = typeof given === "string" ? parseAddress(given.trim()) : undefined;
  if (address || !runtime) return address;
  const known = runtime as Runtime;
  // Bun has no answer for a copy of the request either, or on a Unix socket.
  if (known.requestIP)
    return known.requestIP(request)?.address ?? (request.signal.aborted ? LOST_ADDRESS : undefined);
  // A Unix socket has no host name, and its peer is on this machine.
  if (known.remoteAddr) return known.remoteAddr.hostname ?? "127.0.0.1";
  if (known.incoming?.socket) return known.incoming.socket.remoteAddress ?? LOST_ADDRESS;
  try {
    return known.getClientAddress?.();
  } catch {
    // SvelteKit throws where its own adapter has no address.
    return undefined;
  }
}
