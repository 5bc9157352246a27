import { applyDecorators, SetMetadata, type Type, UseGuards } from "@nestjs/common";
import { ConfigError, checkObject } from "@spillway/core/internal";
import { needsModule } from "./call.ts";
import { claimFields } from "./fields.ts";
import { methodsOf } from "./handlers.ts";
import type { HandlerRateLimit } from "./options.ts";

export const RATE_LIMIT = "spillway:rate-limit";

/**
 * Adds rules to a controller, resolver or gateway, or to one of its methods. `false` exempts it.
 * @example
 * \@RateLimit({ key: user(), limit: 5, window: "1m" })
 */
export function RateLimit(options: HandlerRateLimit | false): ClassDecorator & MethodDecorator {
  if (options === false) return SetMetadata(RATE_LIMIT, false);
  checkObject("@RateLimit", options);
  const decorate = applyDecorators(SetMetadata(RATE_LIMIT, options), UseGuards(needsModule));
  return (target: object, method?: string | symbol, descriptor?: PropertyDescriptor) => {
    if (Reflect.hasOwnMetadata(RATE_LIMIT, descriptor?.value ?? target)) {
      const message = "A second @RateLimit would replace the first. Write one, with rules: [...].";
      throw new ConfigError("CONFLICTING_OPTIONS", "@RateLimit", options, message);
    }
    Reflect.apply(decorate, undefined, [target, method, descriptor]);
    // A field is known as one only when its other decorators have run.
    queueMicrotask(() => {
      const handlers = methodsOf((descriptor ? target.constructor : target) as Type);
      claimFields(handlers.filter(({ name }) => !descriptor || name === method));
    });
  };
}
