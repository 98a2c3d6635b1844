export interface Figure {
  measure: string;
  value: number;
  unit: "ms" | "s" | "KB" | "MiB" | "";
  /** The most that is acceptable. */
  target?: number | undefined;
}

/** Sets up its own world, measures, and cleans up. It throws if the daemon does the wrong thing. */
export type Scenario = () => Promise<Figure[]>;

export const figure = (measure: string, value: number, unit: Figure["unit"], target?: number): Figure => ({
  measure,
  value,
  unit,
  target,
});
