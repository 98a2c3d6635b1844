import { Check, Copy } from "lucide";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { IconButton } from "../controls/icon.js";
import { useLoad } from "../controls/loading.js";
import { useServices } from "../frame/context.js";

/** Colouring more would hold up a phone for longer than it helps. */
const MAX_HIGHLIGHTED = 20_000;

type Paint = (code: string) => ComponentChildren;

/** Gives the code back as it is until the highlighter has loaded. */
export function usePaint(language: string | undefined, length: number): Paint {
  const wanted = length <= MAX_HIGHLIGHTED && language;
  const { value } = useLoad(() => (wanted ? import("./highlighter.js") : null), [wanted]);
  return useMemo<Paint>(
    () => (code) => (value && wanted ? value.highlight(code, wanted) : code),
    [value, wanted],
  );
}

export function Code({ text, language }: { text: string; language?: string }): JSX.Element {
  const paint = usePaint(language, text.length);
  return <code>{useMemo(() => paint(text), [paint, text])}</code>;
}

export function CodeBlock({ text, language }: { text: string; language?: string }): JSX.Element {
  const { notify } = useServices();
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <figure class="code">
      <figcaption>
        <span class="clip">{language}</span>
        <IconButton icon={copied ? Check : Copy} label="Copy" onClick={() => copy().catch(notify)} />
      </figcaption>
      <pre>
        <Code text={text} language={language} />
      </pre>
    </figure>
  );
}
