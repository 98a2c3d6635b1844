import { rm } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import type { HookStatus, HookSupport, ProcessInfo } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient } from "../shared/entries.js";
import { readIfPresent, readJson, replaceFile } from "../shared/files.js";
import { jsonHookInstaller } from "../shared/json-hooks.js";
import { CONFIRM_MS } from "../shared/outcomes.js";
import { isWrittenBy, Writer } from "../shared/process-files.js";
import { EXTENSION_HEADER, extensionSource } from "./extension-source.js";

const Report = Writer.extend({
  id: z.string(),
  /** Missing under `--no-session`. */
  path: lenient(z.string()),
  state: z.enum(["idle", "working", "blocked"]),
  listening: z.boolean(),
  compacting: z.boolean(),
  model: lenient(z.string()),
  context: lenient(z.object({ tokens: z.number().min(0), contextWindow: z.int().min(1) })),
});
export type Report = z.infer<typeof Report>;

interface Delivery {
  /** The conversation that the text is meant for. */
  id: string;
  text: string;
  /** The skill, template or extension command that the text runs. */
  command: string | null;
  deliverAs: "steer" | "followUp";
}

/** `unreachable`: nothing was sent. `failed`: it was sent, and what came of it is not known. */
const Receipt = z
  .enum(["taken", "moved", "unknown", "no_model", "busy", "unreachable", "failed"])
  .catch("failed");
export type Receipt = z.infer<typeof Receipt>;

/** ccgram's end of its Pi extension. Reports and sockets live in one private folder, named by pid. */
export class PiExtension {
  readonly #latest = new Map<number | null, Report>();

  constructor(private readonly folder: string) {}

  reportPath(process: ProcessInfo): string {
    return join(this.folder, `${process.pid}.json`);
  }

  async readReport(process: ProcessInfo): Promise<Report | undefined> {
    const report = Report.safeParse(await readJson(this.reportPath(process))).data;
    if (report && (await isWrittenBy(report, process))) this.#latest.set(process.pid, report);
    else this.#latest.delete(process.pid);
    return this.latestReport(process);
  }

  /** As of the last look, for callers that cannot wait. */
  latestReport(process: ProcessInfo | undefined): Report | undefined {
    return process && this.#latest.get(process.pid);
  }

  deliver(process: ProcessInfo, delivery: Delivery): Promise<Receipt> {
    return new Promise((resolve) => {
      let reply = "unreachable";
      const socket = connect(join(this.folder, `${process.pid}.sock`), () => {
        reply = "";
        socket.end(JSON.stringify(delivery));
      });
      socket.setEncoding("utf8").setTimeout(CONFIRM_MS, () => socket.destroy());
      socket.on("data", (text: string) => (reply += text));
      socket.on("error", () => {}).on("close", () => resolve(Receipt.parse(reply)));
    });
  }

  /** Writes the copy that our own launches load with `-e`, and gives its path. */
  async prepareForLaunch(): Promise<string> {
    const file = join(this.folder, "ccgram.js");
    await this.#write(file);
    return file;
  }

  /** For a Pi that the user starts. The extension reports through its own files, so there are no payloads. */
  installer(agentFolder: string): HookSupport {
    const file = join(agentFolder, "extensions", "ccgram.js");
    // The Python ccgram put entries here for a hook runner. The extension takes their place.
    const former = jsonHookInstaller({
      provider: "pi",
      file: join(agentFolder, "hooks.json"),
      events: [],
      fields: {},
      flat: true,
    });
    // The file is another extension's, so one that cannot be read must not keep ours out.
    const hasOriginal = (): Promise<boolean> =>
      former.status("").then(
        (found) => found.hasOriginal === true,
        () => false,
      );
    const removeOriginal = async (): Promise<unknown> => (await hasOriginal()) && former.uninstall();
    const status = async (): Promise<HookStatus> => ({
      file,
      ...((await hasOriginal()) && { hasOriginal: true }),
      events: [
        { name: "extension", installed: (await readIfPresent(file)) === extensionSource(this.folder) },
      ],
    });
    const isForeign = async (): Promise<boolean> =>
      (await readIfPresent(file))?.startsWith(EXTENSION_HEADER) === false;
    return {
      read: () => null,
      status,
      install: async () => {
        if (await isForeign()) throw new Error(`${file} is not ccgram's extension, so it was left as it is.`);
        await this.#write(file);
        await removeOriginal();
        return status();
      },
      async uninstall() {
        if (!(await isForeign())) await rm(file, { force: true });
        await removeOriginal();
        return status();
      },
    };
  }

  async #write(file: string): Promise<void> {
    const source = extensionSource(this.folder);
    if ((await readIfPresent(file)) !== source) await replaceFile(file, source);
  }
}
