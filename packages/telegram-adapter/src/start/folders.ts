import { basename } from "node:path";
import type { Folder, HostInfo } from "@ccgram/protocol";
import type { Bot } from "../bot.js";
import type { Button } from "../buttons/kinds.js";
import { pageOf, rowsOf, type Card } from "../cards.js";
import { bold, code, lines } from "../text/index.js";
import { shortPath } from "../wording.js";
import { ask, browse, goTo, toggleStar, type View } from "./choice.js";
import { favouritesOf, habitsOf } from "./habits.js";

const FOLDERS_PER_PAGE = 6;

const BADGES: Record<string, string> = {
  ".git": "🌿",
  "pyproject.toml": "🐍",
  "Cargo.toml": "🦀",
  "go.mod": "🐹",
  "package.json": "📦",
  Makefile: "🔧",
};

const labelOf = ({ name, badges }: Folder): string =>
  `${badges.map((badge) => BADGES[badge] ?? "").join("") || "📁"} ${name}`;

export async function folderCard(
  bot: Bot,
  userId: number,
  view: Extract<View, { type: "folders" }>,
  host: HostInfo,
): Promise<Card> {
  const { draft } = view;
  const { path, parent, folders, truncated } = await bot.sessions.workspace.folders(view.path);
  const { starred } = habitsOf(bot, userId);
  const choose = (label: string, directory: string): Button => goTo(label, ask({ ...draft, directory }));
  const star = (folder: string): Button => {
    const isStarred = starred.includes(folder);
    return toggleStar(isStarred ? "★" : "☆", { path: folder, star: !isStarred, view });
  };
  const { items, turns } = pageOf(folders, view.page, FOLDERS_PER_PAGE, (label, page) =>
    goTo(label, browse(draft, path, page)),
  );
  const favourites = (await favouritesOf(bot, userId)).filter((favourite) => favourite !== path);

  return {
    text: lines(
      bold("Which folder?"),
      code(shortPath(path, host)),
      truncated && `Only the first ${folders.length} folders are listed.`,
      !draft.again && "You can also send a path.",
    ),
    buttons: [
      ...favourites.map((favourite) => [choose(shortPath(favourite, host), favourite), star(favourite)]),
      ...rowsOf(
        items.map((folder) => goTo(labelOf(folder), browse(draft, folder.path))),
        2,
      ),
      turns,
      [
        ...(parent === null ? [] : [goTo("⬆ Up", browse(draft, parent))]),
        ...(path === host.home ? [] : [goTo("🏠 Home", browse(draft, host.home))]),
        star(path),
      ],
      [{ ...choose(`✅ Select ${basename(path) || path}`, path), style: "primary" }],
    ],
  };
}
