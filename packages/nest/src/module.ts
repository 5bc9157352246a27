import {
  type ConfigurableModuleAsyncOptions,
  ConfigurableModuleBuilder,
  type DynamicModule,
} from "@nestjs/common";
import { ApplicationConfig, HttpAdapterHost, ModulesContainer } from "@nestjs/core";
import type { HttpLimiter } from "@spillway/http/internal";
import { Limits } from "./limits.ts";
import type { NestRequest, RateLimitOptions } from "./options.ts";
import { checkNestVersion } from "./refusal.ts";

/** Events, stats, and the tools to look up, reset or block a caller. Inject it by this name. */
export type RateLimiter = HttpLimiter<NestRequest>;
export const RateLimiter = class RateLimiter {} as unknown as abstract new () => HttpLimiter<NestRequest>;

const { ConfigurableModuleClass, MODULE_OPTIONS_TOKEN } = new ConfigurableModuleBuilder<RateLimitOptions>()
  .setFactoryMethodName("createRateLimitOptions")
  .build();

/**
 * Rate limiting for Nest 11 and 12, on Express or Fastify.
 * @example
 * \@Module({ imports: [RateLimitModule.forRoot({ limit: 100, window: "1m" })] })
 */
// biome-ignore lint/complexity/noStaticOnlyClass: a Nest module is a class
export class RateLimitModule {
  static forRoot(options: RateLimitOptions = {}): DynamicModule {
    return RateLimitModule.forRootAsync({ useFactory: () => options });
  }

  /** Takes `useFactory` with `inject`, or `useClass` or `useExisting` with a `createRateLimitOptions` method. */
  static forRootAsync(
    options: ConfigurableModuleAsyncOptions<RateLimitOptions, "createRateLimitOptions">,
  ): DynamicModule {
    checkNestVersion();
    const { imports, providers = [] } = ConfigurableModuleClass.registerAsync(options);
    return {
      module: RateLimitModule,
      global: true,
      imports,
      providers: [
        ...providers,
        {
          provide: Limits,
          inject: [MODULE_OPTIONS_TOKEN, ModulesContainer, HttpAdapterHost, ApplicationConfig],
          useFactory: (given, modules, platform, config) => new Limits(given, modules, platform, config),
        },
        { provide: RateLimiter, inject: [Limits], useFactory: ({ limiter }: Limits) => limiter },
      ],
      exports: [RateLimiter],
    };
  }
}
