// The build's steps, on what the script does not do today but an edit of the kernel might.
import { createRequire } from "node:module";
import { startRedis } from "@spillway/testkit";
import { expect, onTestFinished, test } from "vitest";
import { optimized } from "../../packages/core/scripts/lua/optimize.mjs";

const tstl = createRequire(new URL("../../packages/core/", import.meta.url))("typescript-to-lua");

function compile(source) {
  const printer = (program, host, name, file) =>
    new tstl.LuaPrinter(host, program, name).print(optimized(file, new Set(), ["step", "start"]));
  return tstl.transpileString(`/** @noSelfInFile */ declare const ARGV: string[]; ${source}`, {
    luaTarget: tstl.LuaTarget.Lua51,
    luaLibImport: tstl.LuaLibImportKind.None,
    luaPlugins: [{ plugin: { printer } }],
    lib: ["lib.es5.d.ts"],
    types: [],
    skipLibCheck: true,
  }).file.lua;
}

test("joined and folded expressions keep their signs and their order", async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const lua = compile(`
    const two = ARGV.length;
    const negated = -two;
    const negatedTwice = -negated;
    const minusThree = 2 - 5;
    const list: number[] = [];
    function add(): number { list[list.length] = 1; return 10; }
    add();
    const length = list.length;
    const sum = add() + length;
    export = [negatedTwice, -minusThree, minusThree ** two, sum];
  `);
  expect(await redis.connect().eval(lua, 0, "a", "b")).toEqual([2, 3, 9, 11]);
});

test.each([
  ["list === before", /cannot compare lists/],
  ["list.limit", /lists have no "limit"/],
])("the build refuses %s for a list that it keeps in locals", (expression, message) => {
  const source = `
    declare function read(): { step: number; start: number; limit: number };
    let list = read();
    const before = list;
    if (list.step > 0) list = read();
    export = ${expression};
  `;
  expect(() => compile(source)).toThrow(message);
});
