import { Fragment, type ComponentChildren, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { usePaint } from "../text/code.js";
import { count } from "../text/format.js";
import { diffLines, type DiffLine } from "./diff-lines.js";

const LINES_AT_ONCE = 500;
const SIGNS = { added: "+", removed: "−", context: "", hunk: "" };

/** A line that wraps goes on below its own text, so that the code keeps its shape. */
const indentOf = ({ text }: DiffLine): string => `${Math.min(Math.max(0, text.search(/[^ ]/)), 8) + 2}ch`;

export function Counts({ added, removed }: { added: number; removed: number }): JSX.Element {
  return (
    <span class="counts">
      {added > 0 && <span class="plus">+{added}</span>}
      {removed > 0 && <span class="minus">−{removed}</span>}
    </span>
  );
}

interface DiffProps {
  text: string;
  path: string | null;
  /** Off for an agent's own diffs, which may count from the start of the edit instead of the file. */
  numbered?: boolean;
  /** Makes lines tappable. */
  onPick?(this: void, line: DiffLine): void;
  below?(this: void, line: DiffLine): ComponentChildren;
}

export function Diff({ text, path, numbered, onPick, below }: DiffProps): JSX.Element {
  const [limit, setLimit] = useState(LINES_AT_ONCE);
  const lines = useMemo(() => diffLines(text), [text]);
  const paint = usePaint(/\.(\w+)$/.exec(path ?? "")?.[1], text.length);
  const shown = useMemo(
    () =>
      lines.slice(0, limit).map((line) => ({
        line,
        code: <code style={{ "--indent": indentOf(line) }}>{paint(line.text)}</code>,
      })),
    [lines, limit, paint],
  );
  if (lines.length === 0) return <p class="hint">No lines changed.</p>;
  return (
    <div class="diff">
      {shown.map(({ line, code }, index) => {
        if (line.kind === "hunk") return index > 0 && <div class="hunk">{line.text}</div>;
        const name = `Comment on ${line.kind === "removed" ? "removed " : ""}line ${line.number}`;
        return (
          <Fragment key={index}>
            <div
              class={`line ${line.kind}`}
              onClick={onPick && (() => getSelection()?.toString() || onPick(line))}
            >
              {numbered && (
                <button class="number" aria-label={onPick && name} disabled={!onPick}>
                  {line.number}
                </button>
              )}
              <span class="sign">{SIGNS[line.kind]}</span>
              {code}
            </div>
            {below?.(line)}
          </Fragment>
        );
      })}
      {lines.length > limit && (
        <button class="more" onClick={() => setLimit(limit + LINES_AT_ONCE)}>
          Show more ({count(lines.length - limit, "line")} left)
        </button>
      )}
    </div>
  );
}
