export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Strings become text nodes, so nothing that a caller typed is ever read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function count(value: number): string {
  return value.toLocaleString("en-US");
}

export function row(...cells: (Node | string | number)[]): HTMLTableRowElement {
  const toCell = (cell: Node | string | number) =>
    typeof cell === "number" ? element("td", "number", count(cell)) : element("td", "", cell);
  return element("tr", "", ...cells.map(toCell));
}

/** A list of labelled numbers. */
export function figures(values: Record<string, number>): HTMLElement {
  const items = Object.entries(values).map(([label, value]) =>
    element("div", "", element("dt", "", label), element("dd", "", count(value))),
  );
  return element("dl", "figures", ...items);
}

export function field(form: HTMLFormElement, name: string): HTMLInputElement | HTMLSelectElement {
  return form.elements.namedItem(name) as HTMLInputElement | HTMLSelectElement;
}

/** A form's values by name, as numbers, booleans and strings. */
export function settingsOf(form: HTMLFormElement): Record<string, unknown> {
  const read = (input: HTMLInputElement) => {
    if (input.type === "number") return input.valueAsNumber;
    return input.type === "checkbox" ? input.checked : input.value;
  };
  const inputs = form.querySelectorAll<HTMLInputElement>("[name]");
  return Object.fromEntries(Array.from(inputs, (input) => [input.name, read(input)]));
}

/** Throws a message for the first number that is out of its bounds. */
export function checkBounds(form: HTMLFormElement): void {
  for (const input of form.querySelectorAll<HTMLInputElement>("input[type=number]")) {
    if (input.value !== "" && input.validity.valid) continue;
    const label = input.labels?.[0].textContent?.trim();
    throw new Error(`${label} needs a whole number from ${input.min} to ${count(Number(input.max))}.`);
  }
}
