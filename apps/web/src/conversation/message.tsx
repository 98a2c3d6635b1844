import type { Message, Part, ToolKind, ToolPart } from "@ccgram/protocol";
import {
  Brain,
  CheckCheck,
  CircleX,
  FileInput,
  FileText,
  Globe,
  LoaderCircle,
  Paperclip,
  Pencil,
  Search,
  Terminal,
  Trash2,
  Wrench,
  type IconNode,
} from "lucide";
import type { JSX } from "preact";
import { Counts, Diff } from "../changes/diff.js";
import { Fold } from "../controls/fold.js";
import { Icon } from "../controls/icon.js";
import { Code } from "../text/code.js";
import { Markdown } from "../text/markdown.js";
import { Path } from "../text/path.js";

const TOOL_ICONS: Record<ToolKind, IconNode> = {
  read: FileText,
  edit: Pencil,
  delete: Trash2,
  move: FileInput,
  search: Search,
  execute: Terminal,
  fetch: Globe,
  think: Brain,
  other: Wrench,
};

/** A field on each line, with text as it was written rather than escaped as JSON. */
function describe(input: unknown): string {
  const written = (value: unknown): string =>
    typeof value === "string" ? value : JSON.stringify(value, null, 2);
  if (typeof input !== "object") return written(input ?? "");
  return Object.entries(input ?? {})
    .map(([name, value]) => `${name}: ${written(value)}`)
    .join("\n");
}

function ToolInput({ input }: { input: unknown }): JSX.Element {
  const { command, plan } = Object(input) as Record<string, unknown>;
  if (typeof plan === "string") return <Markdown text={plan} />;
  return (
    <pre>
      {typeof command === "string" ? <Code text={command} language="bash" /> : describe(input) || "No input"}
    </pre>
  );
}

function ToolDetail({ tool: { diff, input, output, title, status } }: { tool: ToolPart }): JSX.Element {
  return (
    <div class="tool-detail">
      {diff ? <Diff text={diff.text} path={title} /> : <ToolInput input={input} />}
      {output?.text && (!diff || status === "failed") && (
        <pre class="output">{output.truncated ? `${output.text}\n…` : output.text}</pre>
      )}
    </div>
  );
}

function Tool({ tool }: { tool: ToolPart }): JSX.Element {
  const isRunning = tool.status === "pending" || tool.status === "running";
  const status = tool.declined ? "declined" : tool.status;
  const icon = isRunning ? LoaderCircle : status === "failed" ? CircleX : TOOL_ICONS[tool.kind];
  const summary = (
    <>
      <Icon of={icon} spin={isRunning} />
      <strong>{tool.name}</strong>
      <span class="clip subject">
        {tool.kind === "execute" ? tool.title : tool.title !== tool.name && <Path of={tool.title} />}
      </span>
      {status === "declined" && <span>not approved</span>}
      {status === "failed" && <span class="minus">failed</span>}
      {tool.status !== "failed" && tool.diff && <Counts {...tool.diff} />}
    </>
  );
  return (
    <Fold class={`tool ${status}`} summary={summary}>
      <ToolDetail tool={tool} />
    </Fold>
  );
}

function PartView({ part, role }: { part: Part; role: Message["role"] }): JSX.Element {
  switch (part.type) {
    case "text":
      return role === "user" ? <div class="bubble">{part.text}</div> : <Markdown text={part.text} />;
    case "thinking":
      return (
        <Fold
          class="tool thinking"
          summary={
            <>
              <Icon of={Brain} />
              <strong>Thinking</strong>
              <span class="clip subject">{part.text.slice(0, 200).split("\n")[0]?.replaceAll("**", "")}</span>
            </>
          }
        >
          <Markdown text={part.text} />
        </Fold>
      );
    case "notice":
      return <p class={`notice ${part.level}`}>{part.text}</p>;
    case "tool":
      return <Tool tool={part} />;
    case "image":
    case "file":
      return (
        <span class="chip">
          <Icon of={Paperclip} /> {part.type === "file" ? part.name : "Image"}
        </span>
      );
  }
}

export function MessageView({ message: { role, parts, actionId, time } }: { message: Message }): JSX.Element {
  return (
    <article class={`message ${role}`}>
      {parts.map((part) => (
        <PartView key={part.id} part={part} role={role} />
      ))}
      {role === "user" && (
        <p class="receipt">
          {time && <time dateTime={time}>{new Date(time).toTimeString().slice(0, 5)}</time>}
          {actionId && (
            <>
              <Icon of={CheckCheck} /> Accepted
            </>
          )}
        </p>
      )}
    </article>
  );
}
