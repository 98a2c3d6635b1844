import type { Figure } from "./scenario.js";

export const isMissed = ({ value, target }: Figure): boolean => target !== undefined && !(value <= target);

const amount = (value: number, unit: string): string => `${Number(value.toPrecision(3))} ${unit}`.trim();

/** A Markdown table, ready for docs/benchmarks.md. */
export function tableOf(figures: Figure[]): string {
  const heading = ["Measure", "Measured", "Target", "Met"];
  const rows = figures.map((figure) => {
    const { measure, value, unit, target } = figure;
    const verdict = target === undefined ? ["", ""] : [amount(target, unit), isMissed(figure) ? "NO" : "yes"];
    return [measure, amount(value, unit), ...verdict];
  });
  const widths = heading.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [heading, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
