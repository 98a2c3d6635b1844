export interface Figure {
  measure: string;
  value: number;
  unit: "ms" | "s" | "KB" | "MiB" | "";
  /** The most that is acceptable. */
  target?: number | undefined;
  /** Its place in a table whose rows are measures. Figures that share a cell are listed in it. */
  cell?: { table: string; column: string };
}

/** Sets up its own world, measures, and cleans up. It throws if the daemon does the wrong thing. */
export type Scenario = () => Promise<Figure[]>;

export const figure = (measure: string, value: number, unit: Figure["unit"], target?: number): Figure => ({
  measure,
  value,
  unit,
  target,
});

export const inColumn = (table: string, column: string, ...figures: Figure[]): Figure[] =>
  figures.map((each) => ({ ...each, cell: { table, column } }));
