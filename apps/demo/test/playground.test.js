import { request } from "node:http";
import { startRedis } from "@spillway/testkit";
import { expect, onTestFinished, test } from "vitest";
import { open, outcomeOf, poll, rowsOf, sectionOf, useBrowser } from "./browser.js";
import { pathWithRedis } from "./demo-process.js";

useBrowser();

/** Calls the API as another client would, from an address of the loopback network. Gives the status. */
function callFrom(localAddress, url, body) {
  const method = body ? "POST" : "GET";
  const headers = body && { "Content-Type": "application/json" };
  return new Promise((resolve, reject) => {
    request(url, { localAddress, method, headers }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

const times = (length, send) => Promise.all(Array.from({ length }, send));

test("Compare algorithms: the edge shows the fixed window's double burst, and the code follows the settings", async () => {
  const { page, section, choose, press, field, column } = await open("Compare algorithms");
  const copied = async () => {
    await press("Copy code");
    await section.getByText("Copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await poll(() => column("Most in any")).toEqual([10, 20, 10, 10, 13, 13, 10]);
  expect(await column("Refused")).toEqual([10, 0, 10, 10, 7, 7, 7]);
  expect(await column("Delayed")).toEqual([0, 0, 0, 0, 0, 0, 12]);
  expect(await section.getByRole("img", { name: "Timeline: 13 passed, 0 delayed, 7 refused" }).count()).toBe(
    2,
  );
  expect(await section.getByRole("article").first().textContent()).toMatch(/^Sliding windowThe default/);
  expect(await section.getByText("Window edge", { exact: true }).isVisible()).toBe(true);

  await field("Limit").fill("1000");
  await field("Window (seconds)").fill("86400");
  expect(await copied()).toContain('app.use(rateLimit({ limit: 1000, window: "1d" }));');
  expect(await section.getByRole("status").first().textContent()).toBe(
    "2,000 sent, against a limit of 1,000 in 1 day",
  );

  await field("Limit").fill("50");
  await field("Window (seconds)").fill("10");
  await field("Burst (buckets only)").fill("5");
  await poll(async () => (await column("Most in any")).slice(0, 5)).toEqual([50, 100, 50, 50, 24]);
  await choose("Algorithm", "gcra");
  await choose("Framework", "Nest");
  expect(await copied()).toContain('RateLimitModule.forRoot({ algorithm: "gcra", limit: 50,');
  await choose("Framework", "Fastify");
  expect(await copied()).toBe(
    'import { rateLimit } from "spillway/fastify";\n\n' +
      'await app.register(rateLimit, { algorithm: "gcra", limit: 50, window: "10s", burst: 5 });',
  );

  const invalid = () =>
    page.locator("[aria-invalid=true]").evaluateAll((inputs) => inputs.map(({ name }) => name));
  await field("Limit").fill("1000000");
  await field("Window (seconds)").fill("");
  await poll(() => section.getByRole("alert").textContent()).toBe(
    "Limit needs a whole number from 1 to 20,000.",
  );
  expect(await invalid()).toEqual(["limit", "windowSeconds"]);
  expect(await section.getByRole("button", { name: "Copy code" }).isDisabled()).toBe(true);
  expect(await page.locator("#code").textContent()).not.toContain("rateLimit");
  await field("Limit").fill("50");
  expect(await invalid()).toEqual(["windowSeconds"]);
});

test("Compare algorithms: Burst follows Limit until it is edited, and the leaky bucket says when it is no use", async () => {
  const { section, field, column } = await open("Compare algorithms");
  const burst = field("Burst (buckets only)");
  await field("Limit").fill("5");
  expect(await burst.inputValue()).toBe("5");
  await poll(() => column("Most in any")).toEqual([5, 10, 5, 5, 6, 6, 5]);

  await burst.fill("5");
  await field("Limit").fill("10");
  expect(await burst.inputValue()).toBe("5");

  const leakyBucket = () => section.getByRole("article", { name: "Leaky bucket" }).textContent();
  await field("Window (seconds)").fill("60");
  await poll(leakyBucket).toContain("1 min");
  expect(await leakyBucket()).not.toContain("maxDelay");
  await burst.fill("6");
  await poll(leakyBucket).toContain("A larger Burst changes nothing: no request may wait past maxDelay");
});

test("Compare algorithms: your own clicks, by keyboard", async () => {
  const { page, section, choose, column } = await open("Compare algorithms");
  await choose("Traffic", "Your own clicks");
  await poll(() => column("Passed")).toEqual([0, 0, 0, 0, 0, 0, 0]);
  await section.getByLabel("Limit", { exact: true }).focus();
  for (const value of ["3", "3600", "2"]) {
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.type(value);
    await page.keyboard.press("Tab");
  }
  for (const key of ["Tab", "Enter", "Enter", "Space", "Space"]) await page.keyboard.press(key);
  await poll(() => column("Refused")).toEqual([1, 1, 1, 1, 2, 2, 3]);

  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await poll(() => column("Refused")).toEqual([0, 0, 0, 0, 0, 0, 0]);
});

test("Try the API: the quota drains on each framework, the meter shows refunds, and the history names the caller", async () => {
  const { page, choose, press } = await open("Try the API");
  const outcome = outcomeOf(page);

  for (const framework of ["Express", "Koa", "Fastify"]) {
    await choose("Framework", framework);
    await choose("Caller", "Anonymous");
    await choose("Request", "Get a repository");
    await press("Send");
    await poll(outcome).toBe("200 OK 59 of 60 left in “core”");

    await choose("Caller", "Token on the pro plan");
    await press("Send");
    await poll(outcome).toBe("200 OK 12,499 of 12,500 left in “core”");

    await choose("Request", "Get it again with its ETag");
    await press("Send");
    await poll(outcome).toBe("304 Not Modified 12,499 of 12,500 left in “core”");
    expect(await page.locator("#response-text").textContent()).toContain("x-ratelimit-used: 1");

    await press("Send 10 at once");
    await page.locator("#api[aria-busy=false]").waitFor();
    expect(await outcome()).toBe("304 Not Modified 12,499 of 12,500 left in “core”");
  }

  await choose("Caller", "Anonymous");
  await choose("Request", "Search");
  await press("Send 10 at once");
  await poll(
    async () => (await rowsOf(page, "history")).filter(([request]) => request.includes("search")).length,
  ).toBe(10);
  await press("Send");
  await poll(outcome).toBe("429 Too Many Requests 0 of 100 left in “search”");

  await press("Refill quotas");
  await page.getByRole("status").filter({ hasText: "The quotas are full again." }).waitFor();
  await press("Send");
  await poll(outcome).toBe("200 OK 90 of 100 left in “search”");

  await choose("Request", "Log in with the right password");
  await press("Send");
  await poll(outcome).toBe("200 OK 5 of 5 left in “login”");
  expect(await page.getByRole("meter").evaluate(({ value, max }) => [value, max])).toEqual([5, 5]);
  expect((await rowsOf(page, "history")).slice(0, 2).map(([request]) => request)).toEqual([
    "POST /fastify/login | As demo",
    "GET /fastify/search?q=limit | Anonymous",
  ]);
});

test("Try the API: Refill fills every caller's quotas, whatever name the form shows", async () => {
  const { url, page, choose, press, field } = await open("Try the API");
  const guess = (address, username) =>
    callFrom(address, `${url}/koa/login`, { username, password: "a guess" });
  const search = () => callFrom("127.0.0.3", `${url}/fastify/search`);
  const tryAll = () => Promise.all([guess("127.0.0.1", "demo"), guess("127.0.0.2", "a…12345678"), search()]);
  await times(5, tryAll);
  await times(5, search);
  expect(await tryAll()).toEqual([429, 429, 429]);

  await choose("Request", "Log in with a wrong password");
  await field("Username").fill("b…12345678");
  await press("Refill quotas");
  await poll(outcomeOf(page)).toBe("The quotas are full again.");
  expect(await tryAll()).toEqual([401, 401, 200]);
});

test("Five servers: only a shared store holds the limit, and each policy shows when the link is cut halfway", async () => {
  const { section, choose, field, column } = await open("Five servers", {
    env: { PATH: await pathWithRedis() },
  });
  const admitted = () => column("Admitted");
  const row = (name) => () => section.getByRole("article", { name }).textContent();
  await poll(async () => (await admitted()).slice(0, 3)).toEqual([800, 380, 500]);
  expect(await row("Each takes a fifth")()).toContain("120 refused under the limit");

  await choose("Spread", "Even");
  await poll(async () => (await admitted()).slice(0, 3)).toEqual([2500, 500, 500]);
  expect(await section.getByText("Choose Skewed").isVisible()).toBe(true);
  expect((await admitted())[3]).toBeLessThanOrEqual(500);
  expect((await admitted())[3]).toBeGreaterThan(400);
  const [alone, divided, redis, hybrid] = await column("Redis calls");
  expect([alone, divided]).toEqual([0, 0]);
  expect(redis).toBeGreaterThanOrEqual(3000);
  expect(hybrid).toBeLessThan(redis / 2);

  // 60 of the 100 are spent when the link is cut, and 60 more are asked for.
  await field("Requests").fill("120");
  await field("Limit (a minute)").fill("100");
  await section.getByRole("switch").check();
  await poll(row("Redis")).toContain("Admitted 60 before the cut");
  for (const total of (await admitted()).slice(2)) {
    expect(total).toBeGreaterThanOrEqual(85);
    expect(total).toBeLessThanOrEqual(110);
  }
  await choose("When Redis is down", "closed");
  await poll(admitted).toEqual([120, 100, 60, 60]);
  await choose("When Redis is down", "open");
  await poll(admitted).toEqual([120, 100, 120, 120]);
  expect(await row("Hybrid")()).toContain("20 over the limit. Admitted 60 before the cut and 60 after");

  await section.getByRole("switch").uncheck();
  await poll(async () => (await admitted())[2]).toBe(100);
});

test("Five servers: with no Redis, two strategies run and the page says how to get the rest", async () => {
  const { section, column } = await open("Five servers", { env: {} });
  await poll(() => column("Admitted")).toEqual([800, 380]);
  expect(await section.getByText("redis-server is not installed").isVisible()).toBe(true);
  expect(await section.getByText("REDIS_URL").isVisible()).toBe(true);
  expect(await section.getByRole("switch").isDisabled()).toBe(true);
});

test("Five servers: a Redis that needs a password or is full gives its cause, until that is put right", async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const admin = await redis.connect();
  await admin.config("SET", "requirepass", "secret");
  const { page, press, field, column } = await open("Five servers", { redisUrl: redis.url });
  const cause = () => page.locator("#redis-failure").textContent();
  await poll(cause).toContain("NOAUTH");

  await admin.config("SET", "requirepass", "", "maxmemory", "1");
  await field("Requests").fill("100");
  await poll(cause).toContain("OOM");
  expect(await column("Admitted")).toEqual([100, 100]);

  await admin.config("SET", "maxmemory", "0");
  await press("Run again");
  await poll(() => column("Admitted")).toEqual([100, 100, 100, 100]);
  expect(await page.locator("#no-redis").isHidden()).toBe(true);
});

test("Who is refused: the worst come first and readable, a caller's markup stays text, and 320 px fits it all", async () => {
  const { url, page, choose, press, field } = await open("Try the API", {
    viewport: { width: 320, height: 640 },
  });
  const heading = () => page.getByRole("heading", { name: "Most refused callers" }).textContent();
  /** Has 127.0.0.n refused n times. */
  const refuse = (n) => times(5 + n, () => callFrom(`127.0.0.${n}`, `${url}/koa/password-reset`, {}));

  await choose("Request", "Log in with a wrong password");
  await field("Username").fill(`<img src=x>${"w".repeat(80)}`);
  await press("Send 10 at once");
  await poll(() => rowsOf(page, "rules")).toContainEqual(["login", "5", "5"]);
  expect(await rowsOf(page, "callers")).toEqual([
    [`<img src=x>${"w".repeat(80)} | from 127.0.0.1`, "login | express", "5"],
  ]);
  expect(await heading()).toBe("Most refused callers");
  await page.getByLabel("Limit", { exact: true }).fill("1000");
  await page.getByText("2,000 sent").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  for (let n = 2; n <= 18; n++) await refuse(n);
  await poll(() => rowsOf(page, "callers")).toEqual(
    [18, 17, 16, 15, 14, 13, 12, 11].map((n) => [`127.0.0.${n}`, "password-reset | koa", String(n)]),
  );
  expect(await heading()).toBe("Most refused callers: top 8 of 18");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  for (let n = 19; n <= 22; n++) await refuse(n);
  await poll(heading).toBe("Most refused callers: top 8 of at least 21");
});

const PHONE = { width: 390, height: 740 };

async function filled(page) {
  await page.locator("#timelines article").first().waitFor();
  await page.locator("#strategies article").first().waitFor();
  await page.locator("#rules tr").first().waitFor();
  await poll(() => page.locator("[aria-busy=true]").count()).toBe(0);
}

const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

test("The page: a reload keeps the place, the form and the history, and a link lands on its part", async () => {
  const { url, page, section, choose, press } = await open("Try the API", { viewport: PHONE });
  await choose("Framework", "Koa");
  await choose("Request", "Ask for a password reset");
  await press("Send 10 at once");
  await filled(page);
  await section.evaluate((element) => scrollTo(0, element.offsetTop + 100));
  const history = await rowsOf(page, "history");
  expect(history).toHaveLength(10);

  await page.reload();
  await page.reload();
  await filled(page);
  await poll(() => topOf(section)).toBe(-100);
  expect(await rowsOf(page, "history")).toEqual(history);
  await press("Send");
  await poll(() => rowsOf(page, "history")).not.toEqual(history);
  expect((await rowsOf(page, "history"))[0].slice(0, 2)).toEqual([
    "POST /koa/password-reset | Anonymous",
    "429",
  ]);

  for (const id of ["api", "fleet", "refusals"]) {
    await page.goto("about:blank");
    await page.goto(`${url}/#${id}`);
    await filled(page);
    await poll(async () => Math.abs(await topOf(page.locator(`#${id}`)))).toBe(0);
  }
});

test("The page: after going Back, the results and the code are for what the forms show", async () => {
  const { page, choose, field, column } = await open("Compare algorithms", {
    // The browser asks for an icon for the metrics.
    expectedError: /404/,
  });
  const fleet = sectionOf(page, "Five servers");
  await field("Burst (buckets only)").fill("3");
  await field("Limit").fill("40");
  await choose("Algorithm", "gcra");
  await fleet.field("Limit (a minute)").fill("10");
  await fleet.field("Requests").fill("100");
  await fleet.choose("Spread", "Even");

  await page.getByRole("link", { name: "/metrics" }).click();
  await page.goBack();
  await filled(page);
  expect(await field("Limit").inputValue()).toBe("40");
  expect((await column("Most in any")).slice(0, 3)).toEqual([40, 80, 40]);
  expect(await page.locator("#code").textContent()).toContain('"gcra", limit: 40, window: "10s", burst: 3');
  expect((await fleet.column("Admitted")).slice(0, 2)).toEqual([50, 10]);
  await field("Limit").fill("41");
  expect(await field("Burst (buckets only)").inputValue()).toBe("3");
});

test("The page: six quick reloads end in results, not in a refusal", async () => {
  const { page, section, field, column } = await open("Five servers");
  await field("Requests").fill("1000");
  for (let reload = 0; reload < 6; reload++) {
    await Promise.all([page.waitForRequest("**/playground/fleet"), page.reload()]);
  }
  await poll(async () => (await column("Admitted")).slice(0, 2)).toEqual([600, 200]);
  expect(await section.locator(".error").textContent()).toBe("");
});

test("The page: a request that fails at load or hangs shows a sign, then a message, and can be tried again", async () => {
  const { page, section, press } = await open("Try the API", {
    prepare: (page) => page.route("**/playground/*", (route) => route.abort()),
    expectedError: /ERR_FAILED/,
  });
  await poll(() => page.getByRole("alert").filter({ hasText: "The demo does not answer." }).count()).toBe(4);
  expect(await section.getByRole("button", { name: "Send", exact: true }).isDisabled()).toBe(true);

  await page.unrouteAll();
  for (const name of ["Compare algorithms", "Try the API", "Five servers"])
    await sectionOf(page, name).press("Try again");
  await filled(page);

  const sign = page.getByText("Waiting for the demo");
  await page.clock.install();
  await page.route("**/express/**", () => {}, { times: 1 });
  await press("Send");
  await sign.waitFor();

  await page.clock.fastForward(15_000);
  await poll(() => section.getByRole("alert").textContent()).toContain(
    "The demo gave no answer in 15 seconds.",
  );
  await sign.waitFor({ state: "hidden" });
  await press("Try again");
  await poll(outcomeOf(page)).toBe("200 OK 59 of 60 left in “core”");
  expect(await section.locator(".error").textContent()).toBe("");
});
