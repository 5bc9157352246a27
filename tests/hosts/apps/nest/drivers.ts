// One schema on any driver. `_entities` belongs to the schema and not to Nest, as in a subgraph.
import { type CanActivate, Controller, type ExecutionContext, Get, Module, UseGuards } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { GraphQLModule, Query, Resolver, Subscription } from "@nestjs/graphql";
import { FastifyAdapter } from "@nestjs/platform-fastify";
// biome-ignore lint/style/useImportType: Nest injects RateLimiter by its value
import { RateLimit, RateLimiter, RateLimitModule, user } from "spillway/nest";

// Under Apollo, the older protocol has no context but what this gives.
const onConnect = (_: unknown, __: unknown, { request }: { request: object }) => ({ req: request });
const subscriptions = { "graphql-ws": true, "subscriptions-transport-ws": { onConnect } };
const DRIVERS: Record<string, [from: string, options: object]> = {
  ApolloDriver: ["@nestjs/apollo", { subscriptions, playground: false, allowBatchedHttpRequests: true }],
  MercuriusDriver: [
    "@nestjs/mercurius",
    { subscription: { fullWsTransport: true }, jit: 1, allowBatchedQueries: true },
  ],
  YogaDriver: ["@graphql-yoga/nestjs", { subscriptions, batching: true }],
};

const KEYS: Record<string, object> = {
  user: { key: user() },
  // These throw unless a guard has found the user.
  careless: {
    key: (req: { user: { id: string } }) => req.user.id,
    skip: (req: { user: { admin?: boolean } }) => req.user.admin,
  },
};

function copyOfRequest(given: { req?: object }) {
  const { headers, ip, socket, method, url } = Object(given.req ?? given);
  return { req: { headers, ip, socket, method, url } };
}

let entities = 0;

const signIn: CanActivate = {
  canActivate(context: ExecutionContext) {
    const { req } = context.getArgByIndex(2);
    if (req?.headers?.authorization) req.user = { id: req.headers.authorization };
    return true;
  },
};

@Resolver()
class ThingsResolver {
  @Query()
  @UseGuards(signIn)
  me() {
    return "ok";
  }

  @Query()
  @RateLimit(false)
  health() {
    return "ok";
  }

  @Subscription()
  async *ticks() {
    yield* [{ ticks: 1 }, { ticks: 2 }];
  }
}

@Controller()
@RateLimit(false)
class CountsController {
  constructor(private readonly limiter: RateLimiter) {}

  @Get("used")
  ready() {}

  @Get("counts")
  async counts() {
    const { used } = await this.limiter.peek({ address: "127.0.0.1" });
    return { used, entities };
  }
}

async function main(): Promise<void> {
  const { DRIVER = "", PLATFORM, LIMIT, KEY = "", CONTEXT, PORT } = process.env;
  const [from, options] = DRIVERS[DRIVER];

  @Module({
    imports: [
      GraphQLModule.forRoot({
        driver: (await import(from))[DRIVER],
        typeDefs:
          "type Query { me: String, health: String, _entities: Int } type Subscription { ticks: Int }",
        resolvers: { Query: { _entities: () => ++entities } },
        ...options,
        ...(CONTEXT === "copy" && { context: copyOfRequest }),
      }),
      RateLimitModule.forRoot({
        name: "address",
        limit: Number(LIMIT),
        window: "1h",
        ...KEYS[KEY],
      }),
    ],
    controllers: [CountsController],
    providers: [ThingsResolver],
  })
  class AppModule {}

  const app = await (PLATFORM === "fastify"
    ? NestFactory.create(AppModule, new FastifyAdapter())
    : NestFactory.create(AppModule));
  await app.listen(Number(PORT), "127.0.0.1");
}

main();
