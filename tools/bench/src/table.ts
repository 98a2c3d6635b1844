import type { Figure } from "./scenario.js";

export type Measured = Figure & { scenario: string };

export const isMissed = ({ value, target }: Figure): boolean => target !== undefined && !(value <= target);

const amount = (value: number, unit: string): string =>
  `${Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en", { maximumFractionDigits: 2 })} ${unit}`.trim();

const distinct = <T>(values: T[]): T[] => [...new Set(values)];

function markdown(heading: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const widths = heading.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [heading, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function list(figures: Measured[]): string[] {
  const cells = ({ measure, scenario, value, unit }: Measured): string[] => [
    measure,
    `\`${scenario}\``,
    amount(value, unit),
  ];
  const judged = figures.flatMap((each) =>
    each.target === undefined
      ? []
      : [[...cells(each), amount(each.target, each.unit), isMissed(each) ? "NO" : "yes"]],
  );
  const others = figures.filter(({ target }) => target === undefined).map(cells);
  return [
    markdown(["With a target", "Scenario", "Measured", "Target", "Met"], judged),
    markdown(["Without a target", "Scenario", "Measured"], others),
  ];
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
export function tablesOf(figures: Measured[]): string {
  const titles = distinct(figures.flatMap(({ cell }) => cell?.table ?? []));
  const grids = titles.map((title) =>
    grid(
      title,
      figures.filter(({ cell }) => cell?.table === title),
    ),
  );
  return [...list(figures.filter(({ cell }) => !cell)), ...grids].filter(Boolean).join("\n\n");
}
