// Builds the `spillway` package alone. npm runs this when it packs it, or installs it from a git URL.
import "../packages/core/scripts/compile-lua.mjs";
import { build } from "tsdown";

await build({ logLevel: "warn" });
