import { checkObject, type Decision, readFunction } from "@spillway/core/internal";
import { Guard } from "../guard.ts";
import type { Host } from "../host.ts";
import { type RulesOrOverload, SHARED_FIELDS, type SharedOptions } from "../options.ts";
import type { Policy } from "../rules/policy.ts";

/** Where a refusal waits until the adapter can return it. */
export interface WebReply {
  status: number;
  refusal: Response | undefined;
}

type Address<Req> = (request: Req, ...rest: unknown[]) => unknown;

type WebOptions<Req> = RulesOrOverload<Req> &
  SharedOptions<Req> & {
    address?: Address<Req>;
    respond?(request: Req, decision: Decision): Response | PromiseLike<Response>;
  };

/** For a host whose handlers return a `Response`. Its `respond` does too, and it may have to be told the `address`. */
export function webGuard<Req, Reply extends WebReply>(
  hostWith: (address?: Address<Req>) => Host<Req, Reply>,
  options: WebOptions<Req>,
): { guard: Guard<Req, Reply>; policy: Policy<Req> } {
  checkObject("", options);
  const address = options.address === undefined ? undefined : readFunction("address", options.address);
  const respond = options.respond === undefined ? undefined : readFunction("respond", options.respond);
  const guard = new Guard<Req, Reply>(hostWith(address), {
    ...options,
    respond:
      respond &&
      (async (request, reply, decision) => {
        reply.refusal = asRefusal(await respond(request, decision), reply.status);
      }),
  });
  return { guard, policy: guard.addRules(options, [...SHARED_FIELDS, "address"]) };
}

/** What `respond` gave, as a refusal. `Response.json()` and its like say 200 unless they are told otherwise. */
function asRefusal(given: Response | undefined, status: number): Response {
  if (given && given.status !== 200) return given;
  return new Response(given?.body, { status, headers: given?.headers });
}
