import type { ServerResponse } from "node:http";
import type { NestRequest } from "../options.ts";
import { holdAnswer } from "./hold-answer.ts";
import {
  beginRequest,
  type Endpoint,
  isLeftToGuards,
  REFUSAL_HEADERS,
  refusalBody,
  STALE_HEADERS,
} from "./http.ts";

type Middleware = (request: NestRequest, response: ServerResponse, next: (error?: unknown) => void) => void;

export interface ExpressApp {
  use(path: string, middleware: Middleware): void;
}

/** Call it just before the driver adds its own middleware. */
export function watchExpress(app: ExpressApp, endpoint: Endpoint): void {
  app.use(endpoint.path, (request, response, next) => {
    const visit = beginRequest(endpoint, request, response);

    /** Pays, and gives what answers in the driver's place, if anything does. */
    async function pay(): Promise<(() => void) | undefined> {
      try {
        const body = await refusalBody(visit, request);
        return body ? () => refuse(response, body) : undefined;
      } catch (error) {
        return () => next(error);
      }
    }

    if (!endpoint.hasResolvers) return pay().then((answer = next) => answer());
    holdAnswer(response, () => (isLeftToGuards(visit, request) ? undefined : pay()));
    return next();
  });
}

function refuse(response: ServerResponse, body: string): void {
  // Something else, such as a timeout, has answered.
  if (response.headersSent) return;
  for (const name of STALE_HEADERS) response.removeHeader(name);
  response.writeHead(200, "OK", REFUSAL_HEADERS).end(body);
}
