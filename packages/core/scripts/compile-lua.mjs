// Compiles the kernel and the Redis script's entry point to one Lua 5.1 chunk, and embeds it in a module.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import ts from "typescript";
import tstl from "typescript-to-lua";
import { link } from "./link-script.mjs";

const src = new URL("../src/", import.meta.url);

const program = link({
  entry: new URL("stores/redis/script/main.ts", src),
  standIns: new Map([[new URL("kernel/list.ts", src).href, new URL("stores/redis/script/list.ts", src)]]),
  // What the usual decision runs through.
  eager: [
    ...["sliding-log", "sliding-window"].map((name) => `kernel/algorithms/${name}.ts`),
    ...["lua", "list", "batch", "quota", "counter", "claims", "plain-records", "short-path"].map(
      (name) => `stores/redis/script/${name}.ts`,
    ),
  ].map((path) => new URL(path, src).href),
});

const extensions = createRequire(import.meta.resolve("typescript-to-lua")).resolve(
  "@typescript-to-lua/language-extensions/index.d.ts",
);
const source = `/// <reference path="${extensions}" />\n/** @noSelfInFile */\n${program}\nexport = main();`;
const { diagnostics, file } = tstl.transpileString(source, {
  luaTarget: tstl.LuaTarget.Lua51,
  luaLibImport: tstl.LuaLibImportKind.None,
  noHeader: true,
  removeComments: true,
  strict: true,
  module: ts.ModuleKind.CommonJS,
});
if (diagnostics.length > 0) {
  const host = { getCanonicalFileName: String, getCurrentDirectory: String, getNewLine: () => "\n" };
  throw new Error(ts.formatDiagnosticsWithColorAndContext(diagnostics, host));
}
if (file.lua.includes("__TS__")) throw new Error("The script uses JavaScript that Lua has no plain form of.");

const lua = file.lua
  .split("\n")
  .map((line) => line.trimStart())
  .join("\n");
const sha = createHash("sha1").update(lua).digest("hex");
writeFileSync(
  new URL("stores/redis/script.generated.ts", src),
  `export const script = ${JSON.stringify({ lua, sha })};\n`,
);
