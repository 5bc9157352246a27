import type { Timeline } from "../src/playground/messages.ts";
import { byId, field } from "./dom.ts";

const form = byId<HTMLFormElement>("code-form");
const algorithms = field(form, "algorithm") as HTMLSelectElement;
let choices: Timeline["options"][] = [];

/** Offers the options that the comparison ran with, as code. */
export function showSnippet(latest = choices): void {
  choices = latest;
  if (algorithms.length === 0) {
    const isDefault = (name: string) => name === "sliding-counter";
    for (const { algorithm } of choices)
      algorithms.add(new Option(algorithm, algorithm, false, isDefault(algorithm)));
  }
  const framework = field(form, "framework").value;
  const fields = Object.entries(choices[algorithms.selectedIndex] ?? {});
  const options = `{ ${fields.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(", ")} }`;
  const mount =
    framework === "fastify"
      ? `await app.register(rateLimit, ${options});`
      : `app.use(rateLimit(${options}));`;
  byId("code").textContent = `import { rateLimit } from "spillway/${framework}";\n\n${mount}`;
  byId("copied").textContent = "";
}

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(byId("code").textContent);
    byId("copied").textContent = "Copied";
  } catch {
    // Browsers withhold the clipboard from a plain HTTP page on another machine.
    getSelection()?.selectAllChildren(byId("code"));
    byId("copied").textContent = "Selected: copy it with your keyboard";
  }
}

export function startSnippet(): void {
  form.addEventListener("input", () => showSnippet());
  byId("copy").addEventListener("click", copy);
}
