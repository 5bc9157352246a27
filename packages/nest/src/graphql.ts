import type { ModulesContainer } from "@nestjs/core";

/** What the app's GraphQL modules provide, by the name of its token: an app need not have @nestjs/graphql. */
export function graphqlProviders<Instance>(modules: ModulesContainer, name: string): Instance[] {
  return [...modules.values()]
    .flatMap(({ providers }) => [...providers])
    .filter(([token]) => (typeof token === "function" ? token.name : token) === name)
    .map(([, { instance }]) => Object(instance));
}
