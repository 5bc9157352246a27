import { byId } from "./dom.ts";

/** `fetch`, with a message that says what to do when nothing answers. */
export function send(url: string, init?: RequestInit): Promise<Response> {
  return fetch(url, init).catch(() => {
    throw new Error("The demo does not answer. Start it again with npm start.");
  });
}

export function asJson(body: unknown) {
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

/** Reads from the playground's server, or with `settings`, has it run something. */
export async function ask<Answer>(path: string, settings?: object): Promise<Answer> {
  const response = await send(`playground/${path}`, settings && asJson(settings));
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/** Runs a task, and shows in the section why it failed, if it did. */
export async function attempt(section: string, task: () => Promise<void>): Promise<void> {
  const message = await task().then(
    () => "",
    (error: Error) => error.message,
  );
  const alert = byId(`${section}-error`);
  // A screen reader announces every write, even of the same text.
  if (alert.textContent !== message) alert.textContent = message;
}

/** Makes a section's refresh run one at a time, and once more if it was asked for meanwhile. */
export function refresher(section: string, task: () => Promise<void>): () => Promise<void> {
  let wanted = false;
  return async () => {
    wanted = true;
    if (byId(section).ariaBusy === "true") return;
    byId(section).ariaBusy = "true";
    while (wanted) {
      wanted = false;
      await attempt(section, task);
    }
    byId(section).ariaBusy = "false";
  };
}
