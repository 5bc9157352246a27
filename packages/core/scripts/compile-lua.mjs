// Compiles the kernel and the Redis script's entry point to one Lua 5.1 chunk, and embeds it in a module.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { EXTENSIONS, lua, ts } from "./lua/compilers.mjs";
import { link } from "./lua/link.mjs";
import { optimized } from "./lua/optimize.mjs";
import { contains } from "./lua/tree.mjs";

const src = new URL("../src/", import.meta.url);

/** What the short path runs through. These modules' functions are inlined, so it makes no closure and no table. */
const INLINED = {
  kernel: [
    "operations",
    "assess",
    "verdict",
    "settle",
    "period",
    "log/entries",
    "log/algorithm",
    "decide",
    "amend",
    "status",
    "own-limit",
  ],
  "kernel/algorithms": ["sliding-window", "sliding-counter", "fixed-window", "token-bucket", "leaky-bucket"],
  "stores/redis/script": [
    ...["main", "lua", "list", "batch", "reading", "quota", "counter", "old-keys", "plain-records"],
    ...[
      "blocked-records",
      "calendar",
      "receipt",
      "short-path",
      "undo",
      "reply",
      "claims",
      "own-limit",
      "pages",
    ],
  ],
};

/** The fields of a `List` in script/list.ts. */
const LIST_FIELDS = ["step", "bytes", "added", "start"];

const { program, eagerNames } = link({
  entry: new URL("stores/redis/script/main.ts", src),
  standIns: new Map([[new URL("kernel/list.ts", src).href, new URL("stores/redis/script/list.ts", src)]]),
  eager: Object.entries(INLINED).flatMap(([folder, names]) =>
    names.map((name) => new URL(`${folder}/${name}.ts`, src).href),
  ),
});

function printer(typeScript, host, fileName, file) {
  const tree = optimized(file, eagerNames, LIST_FIELDS);
  // The long path's claims are made inside functions.
  if (contains(tree, (node) => node.key?.value === "storedExpiresAt"))
    throw new Error(
      "The short path makes a table for each check. Something stores its claim, or is not inlined.",
    );
  // `print` would make a source map too.
  return { code: new lua.LuaPrinter(host, typeScript, fileName).printFile(tree).toString() };
}

const source = `/// <reference path="${EXTENSIONS}" />\n/** @noSelfInFile */\n${program}\nexport = main();`;
const { diagnostics, file } = lua.transpileString(source, {
  luaTarget: lua.LuaTarget.Lua51,
  luaLibImport: lua.LuaLibImportKind.None,
  luaPlugins: [{ plugin: { printer } }],
  noHeader: true,
  removeComments: true,
  strict: true,
  skipLibCheck: true,
  lib: ["lib.es2015.d.ts"],
  types: [],
  module: ts.ModuleKind.CommonJS,
});
if (diagnostics.length > 0) {
  const host = { getCanonicalFileName: String, getCurrentDirectory: String, getNewLine: () => "\n" };
  throw new Error(ts.formatDiagnosticsWithColorAndContext(diagnostics, host));
}
if (file.lua.includes("__TS__")) throw new Error("The script uses JavaScript that Lua has no plain form of.");

const text = file.lua
  .split("\n")
  .map((line) => line.trimStart())
  .join("\n");
const sha = createHash("sha1").update(text).digest("hex");
writeFileSync(
  new URL("stores/redis/script.generated.ts", src),
  `export const script = ${JSON.stringify({ lua: text, sha })};\n`,
);
