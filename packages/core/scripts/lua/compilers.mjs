// `import` would first scan all of TypeScript for its exports, which takes longer than to run it.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const ts = require("typescript");
/** A copy, as each of the original's exports is behind a getter. */
export const lua = { ...require("typescript-to-lua") };

/** The file that declares Lua's own types, such as `LuaMultiReturn`. */
export const EXTENSIONS = createRequire(require.resolve("typescript-to-lua")).resolve(
  "@typescript-to-lua/language-extensions/index.d.ts",
);
