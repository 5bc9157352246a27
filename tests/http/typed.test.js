import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { compile } from "../support/type-errors.js";
import { tally, times } from "./support/client.js";
import { listen, useRedis } from "./support/suite.js";
import { createApp } from "./typed/express.ts";

const redis = useRedis();
const NAMES = ["express", "koa", "fastify"];

it.each(NAMES)(
  "type-checks an app on %s, with no casts and no other framework's types",
  { timeout: 120_000 },
  (name) => {
    const file = fileURLToPath(new URL(`typed/${name}.ts`, import.meta.url));
    const { read, errors } = compile([file], { module: "nodenext", skipLibCheck: true });
    expect(errors).toEqual([]);

    const ours = read
      .filter((path) => path.includes("/dist/") && !path.includes("node_modules"))
      .map((path) => readFileSync(path, "utf8"));
    const imported = NAMES.filter((other) => ours.some((text) => text.includes(`from "${other}"`)));
    expect(imported).toEqual([name]);
  },
);

it("runs a policy like GitHub's", async () => {
  const client = await listen(createServer(createApp(redis.client)));
  const pro = { "x-api-key": "pro-key" };
  const seen = ({ status, headers }) =>
    [status, ...["resource", "limit", "remaining"].map((name) => headers[`x-ratelimit-${name}`])].join(" ");

  expect(seen(await client.send("GET /repos"))).toBe("200 core 60 59");
  const first = await client.send("GET /repos", pro);
  expect(seen(first)).toBe("200 core 12500 12499");
  expect(seen(await client.send("GET /repos", { ...pro, "if-none-match": first.headers.etag }))).toBe(
    "304 core 12500 12499",
  );
  expect(seen(await client.send("GET /search", pro))).toBe("200 search 300 290");
  expect(
    tally(
      await client.inTurn(
        times(7, () => pro),
        "POST /password-reset",
      ),
    ),
  ).toEqual({ 200: 5, 429: 2 });
  expect(seen(await client.send("GET /repos", pro))).toBe("200 core 12500 12493");
});
