// One call of a handler, followed through Nest's guards and interceptors. These enhancers belong to no app, so they
// can stand in the metadata of classes that several apps share.
import type { CanActivate, ExecutionContext, HttpException, NestInterceptor } from "@nestjs/common";
import { ConfigError } from "@spillway/core/internal";
import { tap } from "rxjs";

/** What the limits read of a call. */
export type CallContext = Pick<ExecutionContext, "getClass" | "getHandler" | "getArgs" | "getType">;

/** What a limit has left to do after its first look at a call. */
export interface Sequel {
  afterGuards(): boolean | Promise<boolean>;
  /** For a message, which has no response to watch: `end` is sure to be called. */
  watch(): void;
  end(status: number): void;
}

interface Call {
  /** The limits that have seen the call. */
  limits: object[];
  sequels: Sequel[];
  isWatched: boolean;
}

/**
 * Guards and interceptors get different contexts, but one list of arguments. A field's middleware shares only the
 * fourth of them, GraphQL's `info`.
 */
const CALL = Symbol.for("spillway.call");

type Holder = { [CALL]?: Call };

const argumentsOf = (context: CallContext) => context.getArgs<(Holder | undefined)[] & Holder>();

export function callOf(context: CallContext): Call | undefined {
  const parts = argumentsOf(context);
  return parts[CALL] ?? parts[3]?.[CALL];
}

export function joinCall(context: CallContext, limit: object, sequels: Sequel[]): void {
  const call = callOf(context);
  call?.limits.push(limit);
  call?.sequels.push(...sequels);
  if (call?.isWatched) for (const sequel of sequels) sequel.watch();
  if (!call) argumentsOf(context)[CALL] = { limits: [limit], sequels: [...sequels], isWatched: false };
}

/** Follows a field's call from outside its guards and interceptors, which Nest may or may not run. */
export async function watchField<Result>(info: object, resolve: () => Promise<Result>): Promise<Result> {
  const call: Call = { limits: [], sequels: [], isWatched: true };
  (info as Holder)[CALL] = call;
  let status = 200;
  try {
    return await resolve();
  } catch (error) {
    status = statusOf(error);
    throw error;
  } finally {
    for (const sequel of call.sequels) sequel.end(status);
  }
}

function sequelsOf(context: CallContext): Sequel[] {
  return callOf(context)?.sequels ?? [];
}

function statusOf(error: unknown): number {
  return (error as Partial<HttpException> | undefined)?.getStatus?.() ?? 500;
}

/** Takes the step for each item in turn, with no promise unless one has to wait. A refusal is thrown. */
export function inTurn<Item>(
  items: readonly Item[],
  step: (item: Item) => boolean | Promise<boolean>,
): boolean | Promise<boolean> {
  for (let index = 0; index < items.length; index++) {
    const done = step(items[index]);
    if (done !== true) return Promise.resolve(done).then(() => inTurn(items.slice(index + 1), step));
  }
  return true;
}

/** Without the module nobody reads the decorator, and the limit would be missing in silence. */
export const needsModule: CanActivate = {
  canActivate: (context) => Boolean(callOf(context)) || context.getType() === "rpc" || lacksModule(),
};

export function lacksModule(): never {
  const message = "@RateLimit needs its module. Add RateLimitModule.forRoot() to the app's imports.";
  throw new ConfigError("INVALID_OPTION", "@RateLimit", undefined, message);
}

export const lastGuard: CanActivate = {
  canActivate: (context) => inTurn(sequelsOf(context), (sequel) => sequel.afterGuards()),
};

export const handlerWatch: NestInterceptor = {
  intercept(context, next) {
    const sequels = sequelsOf(context);
    for (const sequel of sequels) sequel.watch();
    let status = 200;
    return next.handle().pipe(
      tap({
        error(error) {
          status = statusOf(error);
        },
        finalize() {
          for (const sequel of sequels) sequel.end(status);
        },
      }),
    );
  },
};
