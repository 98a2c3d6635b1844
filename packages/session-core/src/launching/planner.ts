import { basename } from "node:path";
import { ProtocolError } from "@ccgram/protocol";
import { withoutControls } from "../actions/keyboard.js";
import type { LaunchOptions, Provider } from "../ports/index.js";
import type { StartSession } from "../sessions.js";
import type { Discovery } from "../tracking/discovery.js";
import type { Services } from "../tracking/services.js";
import type { CoreWorkspace } from "../workspace/index.js";
import type { LaunchPlan, Start } from "./plan.js";

/** Checks what was asked for and works out a launch. It stores nothing and opens no terminal. */
export class Planner {
  constructor(
    private readonly services: Services,
    private readonly discovery: Discovery,
    private readonly workspace: () => Promise<CoreWorkspace>,
  ) {}

  /** Throws for one that is unknown, or that this backend cannot start. */
  provider(name: string): Provider {
    const { providers, multiplexer } = this.services;
    const provider = providers.find((candidate) => candidate.name === name);
    if (!provider)
      throw new ProtocolError(
        "invalid_request",
        `There is no agent "${name}". Choose from ${providers.map((known) => known.name).join(", ")}.`,
      );
    const unavailable = multiplexer.cannotStart?.(name);
    if (unavailable) throw new ProtocolError("unsupported_action", unavailable);
    return provider;
  }

  async plan(options: StartSession): Promise<LaunchPlan> {
    const provider = this.provider(options.provider);
    const { mode = "normal", workspaceId = null } = options;
    const yolo = mode === "yolo";
    if (yolo ? provider.kind !== "agent" || !provider.canYolo : mode !== "normal") {
      throw new ProtocolError("unsupported_action", `${provider.label} has no "${mode}" mode.`);
    }
    if (options.worktree && workspaceId !== null && this.services.multiplexer.capabilities.nativeWorktrees) {
      throw new ProtocolError(
        "unsupported_action",
        "A worktree gets a workspace of its own here, so none can be chosen for it.",
      );
    }
    const workspace = await this.workspace();
    const source = await workspace.resolveDirectory(options.directory);
    if (options.branch !== undefined && !options.worktree)
      await workspace.checkBranchName(source, options.branch);
    const worktree = options.worktree
      ? await workspace.planWorktree(source, options.branch, options.title)
      : null;
    const directory = worktree?.path ?? source;
    const from: LaunchOptions["from"] = options.resume
      ? { type: "resume", conversationId: options.resume }
      : { type: "fresh" };
    const start = await this.start(provider, directory, { yolo, from });
    return {
      ...start,
      name: this.#freeName(options.title ?? basename(directory)),
      worktree,
      workspaceId,
    };
  }

  /** What to run, in whichever terminal. */
  async start(provider: Provider, directory: string, { yolo, from }: LaunchOptions): Promise<Start> {
    const start = { provider: provider.name, yolo, directory };
    if (provider.kind !== "agent") return { ...start, command: null, reopens: undefined };
    // Continue takes the newest of the folder, whoever had it.
    const [newest] =
      from.type === "continue" ? await provider.pastConversations({ directory, limit: 1 }) : [];
    const reopens = from.type === "resume" ? from.conversationId : newest?.id;
    return { ...start, command: await provider.launch({ yolo, from }), reopens };
  }

  #freeName(wanted: string): string {
    // A leading underscore would hide the window.
    const base =
      withoutControls(wanted)
        .replace(/\s+/g, " ")
        .replace(/^[\s_]+/, "")
        .trim() || "session";
    const taken = new Set(this.discovery.live().map(({ row }) => row.memory.title));
    let name = base;
    for (let suffix = 2; taken.has(name); suffix++) name = `${base}-${suffix}`;
    return name;
  }
}
