import { Exchange } from "../exchange/exchange.ts";
import { watchBody } from "./watch-body.ts";
import { watchUpload } from "./watch-upload.ts";

/** A `Request` on its way to a `Response`. There is no response yet to set headers on, so they wait here. */
export class WebExchange extends Exchange {
  readonly headers: Map<string, string> = new Map();
  readonly #request: Request;

  constructor(request: Request) {
    super();
    this.#request = request;
  }

  hasLeft(): boolean {
    return this.#request.signal.aborted;
  }

  protected watchClient(listener: () => void): () => void {
    const { signal } = this.#request;
    signal.addEventListener("abort", listener);
    return () => signal.removeEventListener("abort", listener);
  }

  override onStall(ms: number, listener: () => void): void {
    super.onStall(ms, listener);
    if (this.#request.method === "GET" || this.#request.bodyUsed || !this.#request.body) return;
    watchUpload(this.#request, ms, () => {
      if (this.answered.happened) return false;
      listener();
      return true;
    });
  }

  /** Gives the handler's response with the headers on it: the same object, unless that cannot be changed. */
  deliver<Given extends Response | undefined>(response: Given): Given | Response {
    // An upgrade, which Bun answers with nothing, and a network error cannot be copied.
    if (!response || response.status < 200) {
      this.finish(response?.status ?? 101);
      return response;
    }
    this.begun.fire({
      status: response.status,
      header: (name) => response.headers.get(name) ?? undefined,
      setHeader: (name, value) => this.headers.set(name, value),
    });
    const headed = withHeaders(response, this.headers);
    // Some runtimes give up their fast path as soon as the body is looked at.
    this.answer(response.status, this.answered.isAwaited ? lengthOf(headed) : Infinity);
    if (this.ended.isAwaited && !this.ended.happened && this.#request.method !== "HEAD" && headed.body)
      return new Response(watchBody(headed.body, this), headed);
    this.end();
    return headed;
  }
}

function withHeaders(response: Response, headers: Map<string, string>): Response {
  const setAll = (target: Response): Response => {
    for (const [name, value] of headers) target.headers.set(name, value);
    return target;
  };
  try {
    return setAll(response);
  } catch {
    // Redirects and the responses of `fetch` are immutable, and only trying tells.
    return setAll(new Response(response.body, response));
  }
}

function lengthOf({ body, headers }: Response): number {
  return body === null ? 0 : Number(headers.get("content-length") ?? Infinity);
}
