import { MAIN_PANE, type Session } from "@ccgram/protocol";
import type { Terminal } from "@xterm/xterm";
import { Keyboard, ZoomIn, ZoomOut } from "lucide";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../controls/icon.js";
import { Segments } from "../controls/segments.js";
import { useServices } from "../frame/context.js";
import { createStore, recall, remember, useStore } from "../frame/store.js";
import { openEmulator } from "./emulator.js";
import { KEYS, withControl } from "./keys.js";
import { attached, framed } from "./links.js";

const CELL_WIDTH_EM = 0.605;
const PADDING_PX = 16;
const SMALLEST_PX = 9;
const READABLE_PX = 12;
const LARGEST_PX = 15;

/** Brings the cursor, or the last line with text, into view if the frame is shorter than the pane. */
function reveal({ buffer, rows, cols, textarea }: Terminal, frame: HTMLElement): void {
  const { clientWidth: width, clientHeight: height } = frame.firstElementChild!;
  let row = rows - 1;
  while (row > buffer.active.cursorY && !buffer.active.getLine(row)?.translateToString(true).trim()) row--;
  frame.scrollTop = (height * (row + 1)) / rows + PADDING_PX - frame.clientHeight;
  if (document.activeElement === textarea)
    frame.scrollLeft = (width * (buffer.active.cursorX + 4)) / cols + PADDING_PX - frame.clientWidth;
}

function Pane({ session, pane }: { session: Session; pane: string }): JSX.Element {
  const services = useServices();
  const frame = useRef<HTMLDivElement>(null);
  const terminal = useRef<Terminal>(null);
  const latest = useRef(session);
  latest.current = session;
  const control = useMemo(() => createStore(false), []);
  const holdsControl = useStore(control);
  const [problem, setProblem] = useState<string | null>("Connecting…");
  const [cols, setCols] = useState(80);
  const [width, setWidth] = useState(0);
  const [fits, setFits] = useState(() => recall<boolean>("terminal-fits") ?? false);
  const canAttach = services.host?.backend.capabilities.attach;
  const isOnline = services.live.connection === "online";

  useLayoutEffect(() => {
    const box = frame.current!;
    const emulator = (terminal.current = openEmulator(box.firstElementChild as HTMLElement));
    const sizes = new ResizeObserver(() => {
      setWidth(box.clientWidth);
      reveal(emulator, box);
    });
    sizes.observe(box);
    sizes.observe(box.firstElementChild!);
    emulator.onCursorMove(() => reveal(emulator, box));
    return () => {
      sizes.disconnect();
      emulator.dispose();
    };
  }, []);

  useEffect(() => {
    if (canAttach === undefined || !isOnline) return undefined;
    const emulator = terminal.current!;
    const link = (canAttach ? attached : framed)(services, () => latest.current, pane, {
      resize(newCols, rows) {
        emulator.resize(newCols, rows);
        setCols(newCols);
      },
      write: (data) => emulator.write(data),
      report: setProblem,
    });
    const typing = emulator.onData((data) => {
      link.write(control.get() ? withControl(data) : data);
      control.set(false);
    });
    return () => {
      typing.dispose();
      link.close();
      setProblem("Connecting…");
    };
  }, [canAttach, isOnline]);

  // The pane keeps the size that it has on the computer, so it is the letters that give way.
  const fittingPx = Math.floor(((width - PADDING_PX) / cols / CELL_WIDTH_EM) * 4) / 4;
  const isTooWide = fittingPx < SMALLEST_PX;
  useEffect(() => {
    terminal.current!.options.fontSize =
      fits || !isTooWide ? Math.min(LARGEST_PX, Math.max(2, fittingPx)) : READABLE_PX;
  }, [fittingPx, fits]);

  function press(bytes: string): void {
    const emulator = terminal.current!;
    emulator.input(emulator.modes.applicationCursorKeysMode ? bytes.replace(/\[(?=[A-DHF]$)/, "O") : bytes);
  }

  function toggleFit(): void {
    remember("terminal-fits", !fits);
    setFits(!fits);
  }

  const focus = (): void => terminal.current?.focus();
  return (
    <div class="terminal-view">
      <div class="terminal-frame" ref={frame} onClick={focus}>
        <div />
      </div>
      {problem && (
        <p class="terminal-note" role="status">
          {problem}
        </p>
      )}
      {/* A tap on the bar must not take the focus, or the phone's keyboard would close. */}
      <div class="key-bar" onMouseDown={(event) => event.preventDefault()}>
        <fieldset class="keys" aria-label="Keys" disabled={problem !== null}>
          <button
            aria-pressed={holdsControl}
            onClick={() => {
              control.set(!holdsControl);
              focus();
            }}
          >
            ctrl
          </button>
          {Object.entries(KEYS).map(([name, { label, bytes }]) => (
            <button key={name} aria-label={name} onClick={() => press(bytes)}>
              {label}
            </button>
          ))}
        </fieldset>
        {isTooWide && (
          <IconButton
            icon={fits ? ZoomIn : ZoomOut}
            label={fits ? "Zoom in" : "Fit the width"}
            onClick={toggleFit}
          />
        )}
        <IconButton icon={Keyboard} label="Type" onClick={focus} />
      </div>
    </div>
  );
}

export function TerminalView({ session }: { session: Session }): JSX.Element {
  const [picked, setPicked] = useState<string>(MAIN_PANE);
  const { panes } = session;
  const pane = panes.some(({ id }) => id === picked) ? picked : MAIN_PANE;
  const options = Object.fromEntries(panes.map(({ id, title }, index) => [id, `${index + 1} ${title}`]));
  return (
    <>
      {panes.length > 1 && (
        <div class="toolbar">
          <Segments label="Pane" options={options} value={pane} onChange={setPicked} />
        </div>
      )}
      <Pane key={pane} session={session} pane={pane} />
    </>
  );
}
