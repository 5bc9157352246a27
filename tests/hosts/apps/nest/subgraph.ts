import { ApolloFederationDriver } from "@nestjs/apollo";
import { Module } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { GraphQLModule, Query, ResolveReference, Resolver } from "@nestjs/graphql";
import { FastifyAdapter } from "@nestjs/platform-fastify";
import { RateLimitModule } from "spillway/nest";

@Resolver("Book")
class BookResolver {
  @Query()
  book() {
    return { id: "2" };
  }

  @ResolveReference()
  find(reference: { id: string }) {
    return reference;
  }
}

@Module({
  imports: [
    GraphQLModule.forRoot({
      driver: ApolloFederationDriver,
      typeDefs: 'type Book @key(fields: "id") { id: ID! } type Query { book: Book }',
    }),
    RateLimitModule.forRoot({ match: "/graphql", limit: 3, window: "1h" }),
  ],
  providers: [BookResolver],
})
class AppModule {}

async function main(): Promise<void> {
  const app = await (process.env.PLATFORM === "fastify"
    ? NestFactory.create(AppModule, new FastifyAdapter())
    : NestFactory.create(AppModule));
  await app.listen(Number(process.env.PORT), "127.0.0.1");
}

main();
