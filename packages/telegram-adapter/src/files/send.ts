import { posix } from "node:path";
import { ProtocolError } from "@ccgram/protocol";
import type { FileListing } from "@ccgram/session-core";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { defineButton, type Button } from "../buttons/kinds.js";
import { pageOf, redraw, reply, type Card } from "../cards.js";
import { commandButton } from "../commands/actions.js";
import type { Visit } from "../inbox/incoming.js";
import { refusal, requireSession } from "../refusals.js";
import { bold, code, concat, lines, oneLine, type Text } from "../text/index.js";
import { counted } from "../wording.js";
import { sizeInWords } from "./download.js";

const PER_PAGE = 8;
const MAX_LABEL = 44;
const MAX_PHOTO_BYTES = 10 * 1024 * 1024;
const PHOTO = /\.(png|jpe?g|gif|webp)$/i;

const browse = defineButton("files.browse", z.object({ folder: z.string(), page: z.int() }));
const search = defineButton("files.search", z.object({ query: z.string(), page: z.int() }));
const pick = defineButton("files.pick", z.string());

/** The end of a path says more than its start. */
export function pathLabel(path: string): string {
  const characters = Array.from(path);
  return characters.length <= MAX_LABEL ? path : `…${characters.slice(1 - MAX_LABEL).join("")}`;
}

/** A refusal as a value, for trying the next meaning of what was typed. */
function refusalOnly(error: unknown): ProtocolError {
  if (error instanceof ProtocolError) return error;
  throw error;
}

function listCard(
  heading: Text,
  { entries }: FileListing,
  page: number,
  turnTo: (label: string, page: number) => Button,
  nameOf: (path: string) => string,
): Required<Card> {
  const { items, turns } = pageOf(entries, page, PER_PAGE, turnTo);
  const rows = items.map(({ path, type, size }) => [
    type === "folder"
      ? browse(`📁 ${pathLabel(nameOf(path))}`, { folder: path, page: 0 })
      : pick(`${pathLabel(nameOf(path))} · ${sizeInWords(size)}`, path),
  ]);
  return { text: heading, buttons: [...rows, turns] };
}

/** `/send`. What may leave the machine is the core's decision alone. */
export const sendingFiles: FeatureFactory = (bot) => {
  const idOf = (visit: Visit): string => requireSession(visit).session.id;

  async function folderCard(visit: Visit, folder: string, page: number): Promise<Card> {
    const listing = await bot.sessions.workspace.listFiles(idOf(visit), folder);
    const isTop = folder === "." || posix.isAbsolute(folder);
    const heading = lines(
      concat("📁 ", bold(folder === "." ? posix.basename(requireSession(visit).session.cwd) : folder)),
      listing.entries.length === 0 && "Nothing here can be sent.",
      listing.truncated && `Only the first ${listing.entries.length} are listed. Search with /send NAME.`,
    );
    const turnTo = (label: string, to: number): Button => browse(label, { folder, page: to });
    const { text, buttons } = listCard(heading, listing, page, turnTo, (path) => posix.basename(path));
    const up = isTop ? [] : [browse("⬆ Up", { folder: posix.dirname(folder), page: 0 })];
    return { text, buttons: [...buttons, up] };
  }

  function searchCard(query: string, found: FileListing, page: number): Card {
    const wanted = code(oneLine(query, 200));
    if (found.entries.length === 0) {
      const text = concat(
        "No file that can be sent matches ",
        wanted,
        found.truncated && " in the folders searched",
        ".",
      );
      return { text, buttons: [[browse("📁 Browse", { folder: ".", page: 0 })]] };
    }
    const heading = concat(
      found.truncated && "The first ",
      counted(found.entries.length, "file"),
      " for ",
      wanted,
    );
    const turnTo = (label: string, to: number): Button => search(label, { query, page: to });
    return listCard(heading, found, page, turnTo, (path) => path);
  }

  async function upload(
    { place }: Visit,
    path: string,
    file: { name: string; bytes: Uint8Array },
  ): Promise<void> {
    if (file.bytes.length === 0) throw refusal(`${path} is empty, and Telegram takes no empty file.`);
    const outgoing = { ...file, caption: code(path) };
    if (PHOTO.test(file.name) && file.bytes.length <= MAX_PHOTO_BYTES) {
      try {
        await bot.chat.sendFile(place, { ...outgoing, as: "photo" });
        return;
      } catch (error) {
        // Too long, too large or not an image after all: it still goes as a document.
        if (!failedWith(error, "refused")) throw error;
      }
    }
    await bot.chat.sendFile(place, { ...outgoing, as: "document" });
  }

  async function run(visit: Visit, args: string): Promise<void> {
    const { workspace } = bot.sessions;
    const query = args.replace(/^["'`“‘](.+)["'`”’]$/, "$1");
    if (!query) return reply(bot, visit, await folderCard(visit, ".", 0));
    const file = await workspace.readFile(idOf(visit), query).catch(refusalOnly);
    if (!(file instanceof ProtocolError)) return upload(visit, query, file);
    const path = posix.normalize(query).replace(/(?<=.)\/$/, "");
    const folder = await folderCard(visit, path, 0).catch(refusalOnly);
    if (!(folder instanceof ProtocolError)) return reply(bot, visit, folder);
    const found = await workspace.findFiles(idOf(visit), query);
    const namesRefusedFile = file.code !== "not_found" && found.entries.every((entry) => entry.path === path);
    if (namesRefusedFile) throw file;
    await reply(bot, visit, searchCard(query, found, 0));
  }

  return {
    bubbleButtons: (_topic, _session, lastTurn) => (lastTurn ? [[commandButton("📥 Get file", "send")]] : []),
    commands: [{ name: "send", description: "Get a file from the project", run }],
    buttons: [
      browse.onTap(async (tap, { folder, page }) => redraw(bot, tap, await folderCard(tap, folder, page))),
      search.onTap(async (tap, { query, page }) =>
        redraw(bot, tap, searchCard(query, await bot.sessions.workspace.findFiles(idOf(tap), query), page)),
      ),
      pick.onTap(async (tap, path) =>
        upload(tap, path, await bot.sessions.workspace.readFile(idOf(tap), path)),
      ),
    ],
  };
};
