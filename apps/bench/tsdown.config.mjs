import { defineConfig } from "tsdown";

export default defineConfig({
  entry: ["src/main.ts", "src/worker.ts", "src/pacer.ts"],
  // `spillway` stays an import, so the benchmark times the built package that users install.
  tsconfig: "../../tsconfig.base.json",
  dts: false,
});
