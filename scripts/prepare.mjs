// Builds the `spillway` package alone. npm runs this when it packs it, or installs it from a git URL.
import { existsSync, writeFileSync } from "node:fs";

// From a git URL, npm runs this twice in a clone that it then deletes. Only there does it set the variable below.
const builtMark = new URL("../.built", import.meta.url);

if (!existsSync(builtMark)) {
  await import("../packages/core/scripts/compile-lua.mjs");
  const { build } = await import("tsdown");
  await build({ logLevel: "warn" });
  if (process.env._PACOTE_NO_PREPARE_) writeFileSync(builtMark, "");
}
