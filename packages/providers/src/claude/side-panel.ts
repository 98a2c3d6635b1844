import type { Screen } from "@ccgram/session-core/ports";
import { plainRows } from "../shared/rows.js";

const BORDER = "│";
const CLOSE_BUTTON = /│[^│]*✕$/;

/**
 * In a wide pane Claude opens a panel of changed files beside the conversation, and beside its dialogs. This
 * gives the screen as if the pane ended at the panel's border.
 */
export function withoutSidePanel(screen: Screen): Screen {
  if (!screen.text.includes("✕")) return screen;
  const rows = plainRows(screen);
  if (!rows.slice(0, 3).some((row) => CLOSE_BUTTON.test(row))) return screen;

  // The input box below the panel spans the pane.
  const below = rows.findIndex((row) => !row.includes(BORDER));
  const beside = below < 0 ? rows : rows.slice(0, below);
  // Only a row of one-column characters shows the border's true column.
  const column = beside.find((row) => /^[ -~─]{20,}│/.test(row))?.indexOf(BORDER) ?? 0;
  if (column === 0) return screen;

  const text = screen.text.split("\n").map((styled, index) => {
    const distances = [...(beside[index] ?? "").matchAll(/│/g)].map((bar) => Math.abs(bar.index - column));
    if (distances.length === 0) return styled;
    const kept = styled.split(BORDER, distances.indexOf(Math.min(...distances)) + 1).join(BORDER);
    // Styles that are set in the panel last into the next row.
    return kept + (styled.slice(kept.length).match(/\x1b\[[\d;:]*m/g) ?? []).join("");
  });
  return { ...screen, text: text.join("\n"), cols: column };
}
