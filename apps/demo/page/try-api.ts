import type { Setup } from "../src/playground/messages.ts";
import { byId, count, element, field, row } from "./dom.ts";
import { REQUESTS } from "./requests.ts";
import { asJson, ask, attempt, send } from "./server.ts";

const HISTORY_LENGTH = 10;
const SHOWN_HEADERS = /^(x-ratelimit-|retry-after$|etag$)/;

const form = byId<HTMLFormElement>("api-form");
const requests = field(form, "request") as HTMLSelectElement;
const etags = new Map<string, string>();

function showChoice(): void {
  const { hint, path } = REQUESTS[requests.selectedIndex];
  byId("api-hint").textContent = hint;
  byId("username").hidden = path !== "/login";
}

async function sendChosen(setup: Setup): Promise<void> {
  const { path, conditional, body } = REQUESTS[requests.selectedIndex];
  const url = `/${field(form, "framework").value}${path}`;
  const init = body
    ? asJson(body(field(form, "username").value, setup.login))
    : { method: "GET", headers: {} };

  // Left to itself, fetch sends `no-cache`, which tells Express and Koa never to answer 304.
  const headers = new Headers({ ...init.headers, "Cache-Control": "max-age=0" });
  const token = field(form, "token").value;
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const etag = conditional && etags.get(url);
  if (etag) headers.set("If-None-Match", etag);

  const startMs = performance.now();
  const response = await send(url, { ...init, headers, cache: "no-store" });
  const text = await response.text();
  if (response.ok) etags.set(url, response.headers.get("ETag") ?? "");
  showResponse(`${init.method} ${url}`, response, text);
  addToHistory(`${init.method} ${url}`, response, performance.now() - startMs);
}

function statusBadge({ status, statusText }: Response, withText: boolean): HTMLElement {
  const kind = status < 400 ? "passed" : status === 429 || status === 503 ? "refused" : "delayed";
  return element("span", `badge ${kind}`, withText ? `${status} ${statusText}` : String(status));
}

function quotaOf({ headers }: Response) {
  const read = (name: string) => headers.get(`X-RateLimit-${name}`);
  const resource = read("Resource");
  return resource ? { resource, limit: Number(read("Limit")), left: Number(read("Remaining")) } : undefined;
}

function showResponse(request: string, response: Response, text: string): void {
  byId("api-empty").hidden = true;
  byId("response").hidden = false;
  byId("response-status").replaceChildren(statusBadge(response, true));

  const quota = quotaOf(response);
  Object.assign(byId("quota"), { hidden: !quota, max: quota?.limit ?? 1, value: quota?.left ?? 0 });
  byId("quota-text").textContent = quota
    ? `${count(quota.left)} of ${count(quota.limit)} left in “${quota.resource}”`
    : "No quota was spent";

  const headers = [...response.headers].filter(([name]) => SHOWN_HEADERS.test(name));
  const isJson = text !== "" && response.headers.get("Content-Type")?.includes("json");
  const parts = [
    request,
    headers.map(([name, value]) => `${name}: ${value}`).join("\n"),
    isJson ? JSON.stringify(JSON.parse(text), null, 2) : text,
  ];
  byId("response-text").textContent = parts.filter(Boolean).join("\n\n");
}

function addToHistory(request: string, response: Response, tookMs: number): void {
  const entry = row(request, statusBadge(response, false), quotaOf(response)?.left ?? "");
  entry.append(element("td", "number", `${count(Math.round(tookMs))} ms`));
  byId("history").prepend(entry);
  byId("history").children[HISTORY_LENGTH]?.remove();
}

async function refill(): Promise<void> {
  await ask("refill", { username: field(form, "username").value });
  byId("response").hidden = true;
  byId("api-empty").hidden = false;
  byId("api-empty").textContent = "The quotas are full again.";
}

export async function startTryApi(): Promise<void> {
  const setup = await ask<Setup>("setup");
  byId("api-store").textContent = setup.store === "redis" ? "in Redis" : "in memory";
  field(form, "token").append(...setup.callers.map(({ label, token }) => new Option(label, token)));
  field(form, "username").value = setup.login.username;
  requests.append(...REQUESTS.map(({ label }) => new Option(label)));
  showChoice();

  requests.addEventListener("input", showChoice);
  byId("refill").addEventListener("click", () => attempt("api", refill));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const length = Number((event.submitter as HTMLButtonElement).value);
    attempt("api", async () => {
      await Promise.all(Array.from({ length }, () => sendChosen(setup)));
    });
  });
}
