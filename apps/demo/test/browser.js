import { findProgram } from "@spillway/testkit";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { startDemo } from "../dist/server.mjs";
import { spawnDemo } from "./demo-process.js";

export const poll = (read) => expect.poll(read, { timeout: 20_000 });

/** Chromium logs every 4xx by itself, and the API's refusals are what the page is there to show. */
const isApiRefusal = (message) =>
  /status of (401|429)/.test(message.text()) &&
  /\/(express|koa|fastify|nest|hono)\//.test(message.location().url);

let browser;
let context;

/** Keeps one browser window for a file's tests, since a tab is much quicker to open. */
export function useBrowser() {
  vi.setConfig({ testTimeout: 90_000 });
  beforeAll(async () => {
    const args = ["--disable-gpu", "--disable-quic"];
    browser = await chromium.launch({ executablePath: await findProgram("chromium"), args });
    context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
    // The window would close with its last tab.
    await context.newPage();
    // The time allows for installing Chromium.
  }, 600_000);
  afterAll(() => browser?.close());
}

/** With `env`, the demo gets a process of its own, which is slower to start. */
async function start({ env, redisUrl }) {
  if (!env) return startDemo({ host: "127.0.0.1", port: 0, redisUrl });
  const demo = spawnDemo(env);
  return { url: await demo.url(), close: demo.stop };
}

/** Spares a test that is about something else 12,000 decisions at each load. It runs in the page. */
function keepFleetSmall() {
  if (location.host) sessionStorage["fleet-form"] ??= JSON.stringify({ requests: "5" });
}

/**
 * Opens one section of a new demo's page, after `prepare(page)`. The test fails if the page asks another host, throws,
 * or logs an error that does not match `expectedError`.
 */
export async function open(name, { viewport, prepare, expectedError, ...options } = {}) {
  const { url, close } = await start(options);
  const page = await context.newPage();
  if (viewport) await page.setViewportSize(viewport);
  // An earlier demo may have had the same port.
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  page.on("console", (message) => {
    const isExpected = isApiRefusal(message) || expectedError?.test(message.text());
    if (message.type() === "error" && !isExpected) faults.push(message.text());
  });
  onTestFinished(async () => {
    await page.close();
    await close();
    expect(faults).toEqual([]);
  });

  if (name !== "Five servers") await page.addInitScript(keepFleetSmall);
  await prepare?.(page);
  await page.goto(url);
  return { url, page, ...sectionOf(page, name) };
}

export function sectionOf(page, name) {
  const section = page.getByRole("region", { name });
  return {
    section,
    choose: (name, option) => section.getByRole("combobox", { name }).first().selectOption(option),
    press: (name) => section.getByRole("button", { name, exact: true }).click(),
    field: (name) => section.getByLabel(name, { exact: true }),
    /** One figure of each result, from the top. */
    column: async (label) => {
      const cells = await section.locator(`dt:text-matches("^${label}") + dd`).allTextContents();
      return cells.map((text) => Number(text.replaceAll(",", "")));
    },
  };
}

export const outcomeOf = (page) => () => page.locator("#outcome").textContent();

/** A table's cells, with the lines of each joined by " | ". */
export const rowsOf = (page, id) =>
  page.locator(`#${id} tr`).evaluateAll((rows) => {
    const textOf = (cell) =>
      Array.from(cell.querySelectorAll("p"), (line) => line.textContent)
        .filter(Boolean)
        .join(" | ") || cell.textContent;
    return rows.map((row) => Array.from(row.cells, textOf));
  });
