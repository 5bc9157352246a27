import { Engine, readFunction } from "@spillway/core/internal";
import { Clients } from "../address/clients.ts";
import type { Host } from "../host.ts";
import { KeyDisplay } from "../keys/display.ts";
import type { Respond, SharedOptions } from "../options.ts";
import { type Overload, readOverload } from "../overload/overload.ts";
import type { ViewConfig } from "../request-view.ts";
import { type Dialect, readDialects } from "../response/dialects.ts";
import type { HttpRule } from "../rules/http-rule.ts";
import type { Policy } from "../rules/policy.ts";

export type GuardOptions<Req, Res> = SharedOptions<Req> & { respond?: Respond<Req, Res> };

/** One middleware's options, checked and compiled: what all of its requests have in common. */
export interface MiddlewareConfig<Req> extends ViewConfig<Req> {
  readonly host: Host<Req>;
  readonly engine: Engine;
  readonly dialects: Dialect[];
  readonly skip: SharedOptions<Req>["skip"];
  readonly respond: Respond<Req, unknown> | undefined;
  readonly overload: Overload<Req> | undefined;
  /** Those are `allow`, `skip` and `overload`. */
  readonly hasStepsBeforeRules: boolean;
  /** The methods that later middleware has been seen to give a POST, with no sign of it beforehand. */
  readonly lateMethods: Set<string>;
  /** Every rule that has been added so far, under any policy. */
  readonly rules: HttpRule<Req>[];
  readonly policies: Policy<Req>[];
}

export function readConfig<Req, Res>(
  host: Host<Req, Res>,
  options: GuardOptions<Req, Res>,
): MiddlewareConfig<Req> {
  const { store, headers = "x-ratelimit", skip, respond } = options;
  const display = new KeyDisplay();
  return {
    host,
    engine: new Engine(store, (key) => display.show(key)),
    clients: new Clients(host, options),
    display,
    lateMethods: new Set(),
    dialects: readDialects(headers),
    skip: skip === undefined ? undefined : readFunction("skip", skip),
    respond: respond === undefined ? undefined : readFunction("respond", respond as Respond<Req, unknown>),
    overload: readOverload(options.overload),
    hasStepsBeforeRules: options.allow !== undefined || skip !== undefined || Boolean(options.overload),
    rules: [],
    policies: [],
  };
}
