import type { Figure } from "./scenario.js";

export const isMissed = ({ value, target }: Figure): boolean => target !== undefined && !(value <= target);

const amount = (value: number, unit: string): string =>
  `${Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en")} ${unit}`.trim();

const distinct = <T>(values: T[]): T[] => [...new Set(values)];

function markdown(heading: string[], rows: string[][]): string {
  const widths = heading.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [heading, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function list(figures: Figure[]): string {
  const rows = figures.map((figure) => {
    const { measure, value, unit, target } = figure;
    const verdict = target === undefined ? ["", ""] : [amount(target, unit), isMissed(figure) ? "NO" : "yes"];
    return [measure, amount(value, unit), ...verdict];
  });
  return markdown(["Measure", "Measured", "Target", "Met"], rows);
}

function grid(title: string, figures: Figure[]): string {
  const columns = distinct(figures.map(({ cell }) => cell?.column ?? ""));
  const cellAt = (row: string, column: string): string =>
    figures
      .filter(({ measure, cell }) => measure === row && cell?.column === column)
      .map((figure, index, all) => {
        const text = amount(figure.value, index === all.length - 1 ? figure.unit : "");
        return isMissed(figure) ? `${text} (MISSED ${figure.target})` : text;
      })
      .join("; ");
  const rows = distinct(figures.map(({ measure }) => measure));
  return markdown(
    [title, ...columns],
    rows.map((row) => [row, ...columns.map((column) => cellAt(row, column))]),
  );
}

/** Markdown tables, ready for docs/benchmarks.md. */
export function tablesOf(figures: Figure[]): string {
  return distinct(figures.map(({ cell }) => cell?.table))
    .map((table) => {
      const own = figures.filter(({ cell }) => cell?.table === table);
      return table === undefined ? list(own) : grid(table, own);
    })
    .join("\n\n");
}
