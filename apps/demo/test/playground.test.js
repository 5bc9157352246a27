import { findProgram } from "@spillway/testkit";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { pathWithRedis, spawnDemo } from "./demo-process.js";

vi.setConfig({ testTimeout: 90_000 });
const poll = (read) => expect.poll(read, { timeout: 20_000 });

/** Chromium logs every 4xx by itself, and the API's refusals are what the page is there to show. */
const isApiRefusal = (message) =>
  /status of (401|429)/.test(message.text()) && /\/(express|koa|fastify)\//.test(message.location().url);

let browser;
beforeAll(async () => {
  const args = ["--disable-gpu", "--disable-quic"];
  browser = await chromium.launch({ executablePath: await findProgram("chromium"), args });
  // The time allows for installing Chromium.
}, 600_000);
afterAll(() => browser?.close());

/** Opens one section of a new demo's page. The test fails if the page logs an error or asks another host. */
async function open(name, { env, viewport } = {}) {
  const demo = spawnDemo(env);
  const url = await demo.url();
  const page = await browser.newPage({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  page.on(
    "console",
    (message) => message.type() !== "error" || isApiRefusal(message) || faults.push(message.text()),
  );
  onTestFinished(async () => {
    await page.close();
    await demo.stop();
    expect(faults).toEqual([]);
  });

  await page.goto(url);
  const section = page.getByRole("region", { name });
  return {
    page,
    section,
    choose: (name, option) => section.getByRole("combobox", { name }).first().selectOption(option),
    press: (name) => section.getByRole("button", { name, exact: true }).click(),
    /** One figure of each result, from the top. */
    column: async (label) => {
      const cells = await section.locator(`dt:text-matches("^${label}") + dd`).allTextContents();
      return cells.map((text) => Number(text.replaceAll(",", "")));
    },
  };
}

const rowsOf = (page, id) =>
  page
    .locator(`#${id} tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

test("Compare algorithms: the edge shows the fixed window's double burst, and the code follows the settings", async () => {
  const { page, section, choose, press, column } = await open("Compare algorithms");
  await poll(() => column("Most in any")).toEqual([20, 10, 10, 13, 13, 10]);
  expect(await column("Refused")).toEqual([0, 10, 10, 7, 7, 7]);
  expect(await column("Delayed")).toEqual([0, 0, 0, 0, 0, 12]);
  expect(await section.getByRole("img", { name: "Timeline: 13 passed, 0 delayed, 7 refused" }).count()).toBe(
    2,
  );

  await section.getByLabel("Limit", { exact: true }).fill("50");
  await section.getByLabel("Burst (buckets only)").fill("5");
  await poll(async () => (await column("Most in any")).slice(0, 4)).toEqual([100, 50, 50, 24]);

  await choose("Algorithm", "gcra");
  await choose("Framework", "Fastify");
  await press("Copy code");
  await poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(
    'import { rateLimit } from "spillway/fastify";\n\n' +
      'await app.register(rateLimit, { algorithm: "gcra", limit: 50, window: "10s", burst: 5 });',
  );

  await section.getByLabel("Limit", { exact: true }).fill("1000000");
  await poll(() => section.getByRole("alert").textContent()).toBe(
    "Limit needs a whole number from 1 to 200.",
  );
});

test("Compare algorithms: your own clicks, by keyboard", async () => {
  const { page, section, choose, column } = await open("Compare algorithms");
  await choose("Traffic", "Your own clicks");
  await poll(() => column("Passed")).toEqual([0, 0, 0, 0, 0, 0]);
  await section.getByLabel("Limit", { exact: true }).focus();
  for (const value of ["3", "3600", "2"]) {
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.type(value);
    await page.keyboard.press("Tab");
  }
  for (const key of ["Tab", "Enter", "Enter", "Space", "Space"]) await page.keyboard.press(key);
  await poll(() => column("Refused")).toEqual([1, 1, 1, 2, 2, 3]);

  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await poll(() => column("Refused")).toEqual([0, 0, 0, 0, 0, 0]);
});

test("Try the API: the quota drains on each framework, and a token's 304 costs nothing", async () => {
  const { page, choose, press } = await open("Try the API");
  const outcome = () => page.locator(".outcome").textContent();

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
  await page.getByText("The quotas are full again.").waitFor();
  await press("Send");
  await poll(outcome).toBe("200 OK 90 of 100 left in “search”");
});

test("Five servers: only a shared store holds the limit, and each policy shows when the link is cut", async () => {
  const { section, choose, column } = await open("Five servers", { env: { PATH: await pathWithRedis() } });
  const admitted = () => column("Admitted");
  await poll(async () => (await admitted()).slice(0, 3)).toEqual([2500, 500, 500]);
  expect((await admitted())[3]).toBeLessThanOrEqual(500);
  expect((await admitted())[3]).toBeGreaterThan(400);
  const [alone, divided, redis, hybrid] = await column("Redis calls");
  expect([alone, divided]).toEqual([0, 0]);
  expect(redis).toBeGreaterThanOrEqual(3000);
  expect(hybrid).toBeLessThan(redis / 2);

  await choose("Spread", "Skewed");
  await poll(async () => (await admitted()).slice(0, 3)).toEqual([800, 380, 500]);

  await section.getByRole("switch").check();
  await poll(admitted).toEqual([800, 380, 380, 380]);
  await choose("When Redis is down", "open");
  await poll(admitted).toEqual([800, 380, 3000, 3000]);
  await choose("When Redis is down", "closed");
  await poll(admitted).toEqual([800, 380, 0, 0]);

  await section.getByRole("switch").uncheck();
  await poll(async () => (await admitted())[2]).toBe(500);
});

test("Five servers: with no Redis, two strategies run and the page says how to get the rest", async () => {
  const { section, column } = await open("Five servers");
  await poll(() => column("Admitted")).toEqual([2500, 500]);
  expect(await section.getByText("REDIS_URL").isVisible()).toBe(true);
  expect(await section.getByRole("switch").isDisabled()).toBe(true);
});

test("Who is refused: counts appear by themselves, a caller's markup stays text, and a phone fits it all", async () => {
  const { page, section, choose, press } = await open("Try the API", {
    viewport: { width: 360, height: 740 },
  });
  const username = "<img src=x>";
  await choose("Request", "Log in with a wrong password");
  await section.getByLabel("Username").fill(username);
  await press("Send 10 at once");

  await poll(() => rowsOf(page, "rules")).toContainEqual(["login", "5", "5"]);
  expect(await rowsOf(page, "callers")).toEqual([
    [expect.stringContaining(username), "login", "express", "5"],
  ]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
