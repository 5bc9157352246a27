// What the Nest adapter builds on. It may change with any release.
export { useDictionary } from "./dictionary.ts";
export { express } from "./host.ts";
