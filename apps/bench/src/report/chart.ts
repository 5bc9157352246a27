import { median } from "simple-statistics";
import type { Result } from "./judge.ts";
import { measureLabel, number } from "./tables.ts";

const PANEL = { width: 460, height: 88 };
const LABEL_WIDTH = 150;
const BAR_WIDTH = 220;

const text = (x: number, y: number, content: string, attributes = "") =>
  `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;

/** A row's first comparison as two bars, on a scale of their own. */
function panel({ row, lines: [line] }: Result, index: number): string {
  const bars = [
    { name: line.of, value: median(line.ours), color: "#0969da" },
    { name: line.rival ?? "", value: median(line.theirs ?? [0]), color: "#8c959f" },
  ];
  const longest = Math.max(...bars.map(({ value }) => value));
  const better = line.measure === "rate" ? "more" : "less";
  return [
    `<g transform="translate(${16 + (index % 2) * PANEL.width} ${Math.floor(index / 2) * PANEL.height})">`,
    text(0, 22, row.title, 'font-weight="bold"'),
    text(0, 37, `${measureLabel(line)}; ${better} is better`, 'fill="#59636e"'),
    ...bars.flatMap(({ name, value, color }, place) => {
      const y = 44 + 18 * place;
      const width = Math.round((BAR_WIDTH * Math.max(0, value)) / longest);
      return [
        text(0, y + 11, name),
        `<rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="14" fill="${color}"/>`,
        text(LABEL_WIDTH + width + 6, y + 11, number(value)),
      ];
    }),
    "</g>",
  ].join("\n");
}

export function chart(results: Result[]): string {
  const size = `width="${2 * PANEL.width}" height="${Math.ceil(results.length / 2) * PANEL.height + 8}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#1f2328">
<title>Spillway beside its peers</title>
<rect ${size} fill="#fff"/>
${results.map(panel).join("\n")}
</svg>
`;
}
