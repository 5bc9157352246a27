// Compiles the kernel and the Redis script's entry point to one Lua 5.1 chunk, and embeds it in a module.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import ts from "typescript";
import tstl from "typescript-to-lua";

const redis = new URL("../src/stores/redis/", import.meta.url);

/**
 * Joins a module and all that it imports into one scope. Redis runs the whole script on every call,
 * and the compiler's own module table would cost more than a decision does.
 */
function flatten(url, seen = new Set()) {
  if (seen.has(url.href)) return "";
  seen.add(url.href);
  const { statements } = ts.createSourceFile(
    url.href,
    readFileSync(url, "utf8"),
    ts.ScriptTarget.Latest,
    true,
  );
  return statements
    .map((statement) =>
      ts.isImportDeclaration(statement)
        ? flatten(new URL(statement.moduleSpecifier.text, url), seen)
        : `${ts.isInterfaceDeclaration(statement) ? "/** @noSelf */\n" : ""}${statement.getText().replace(/^export /, "")}`,
    )
    .join("\n");
}

const extensions = createRequire(import.meta.resolve("typescript-to-lua")).resolve(
  "@typescript-to-lua/language-extensions/index.d.ts",
);
const source = `/// <reference path="${extensions}" />\n/** @noSelfInFile */\n${flatten(new URL("script/main.ts", redis))}\nexport = main();`;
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

const lua = file.lua.replace(/^ +/gm, "");
const sha = createHash("sha1").update(lua).digest("hex");
writeFileSync(
  new URL("script.generated.ts", redis),
  `export const script = ${JSON.stringify({ lua, sha })};\n`,
);
