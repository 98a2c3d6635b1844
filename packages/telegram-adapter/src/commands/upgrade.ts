import { reasonOf } from "@ccgram/session-core/ports";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { present, redraw, reply } from "../cards.js";
import type { Tap } from "../inbox/incoming.js";
import type { Upgrader } from "../options.js";
import { EVERYWHERE } from "../place.js";
import { refusal } from "../refusals.js";
import { clip, lines, oneLine } from "../text/index.js";
import { commandButton } from "./actions.js";
import { dismiss } from "./panels.js";

const MAX_REPORT = 1500;
const RETRY = [[commandButton("Try again", "upgrade")]];

const confirm = defineButton("upgrade.confirm", z.null(), { anySession: true, once: true });

/** /upgrade: asks, installs through the host, restarts, and reports from the new process. */
export const upgrade: FeatureFactory = (bot) => {
  /** `installed` is the host's report, or null while it is at work. */
  const underWay = bot.memory.slot(
    "upgrade.state",
    z.object({ messageId: z.number(), installed: z.string().nullable() }),
  );
  /** The tap can come again after the restart, and must not cause another. */
  const lastTap = bot.memory.slot("upgrade.tap", z.string());
  const running = `ccgram ${bot.options.version ?? ""}`.trim();

  function requireUpgrader(): Upgrader {
    if (!bot.options.upgrade) throw refusal("This installation cannot update itself.");
    if (underWay.all().length > 0) throw refusal("An update is under way.");
    return bot.options.upgrade;
  }

  async function effectOnAgents(): Promise<string> {
    if ((await bot.sessions.host()).backend.capabilities.outlivesDaemon) return "Your agents keep running.";
    const busy = (await bot.sessions.list()).filter(({ status }) =>
      ["working", "blocked"].includes(status.state),
    );
    const titles = oneLine(busy.map(({ title }) => title).join(", "), MAX_REPORT);
    return `Its built-in terminals end with it, and can be resumed.${titles && ` Still at work: ${titles}.`}`;
  }

  async function install(tap: Tap, upgrader: Upgrader): Promise<void> {
    try {
      await redraw(bot, tap, { text: "⬆ Updating…" });
      underWay.set(tap.place, { messageId: tap.messageId, installed: await upgrader.install() });
    } catch (error) {
      if (bot.tasks.signal.aborted) return;
      underWay.delete(tap.place);
      const reason = clip(reasonOf(error), MAX_REPORT);
      return redraw(bot, tap, {
        text: lines(`⚠️ The update failed, so ${running} stays.`, reason),
        buttons: RETRY,
      });
    }
    upgrader.restart();
  }

  return {
    async start() {
      for (const { place, value } of underWay.all()) {
        underWay.delete(place);
        const card =
          value.installed === null
            ? { text: `⚠️ The update was interrupted. This is ${running}.`, buttons: RETRY }
            : { text: lines(`✓ Restarted. This is ${running}.`, clip(value.installed, MAX_REPORT)) };
        await present(bot, place, value.messageId, card);
      }
    },
    commands: [
      {
        name: "upgrade",
        description: "Update ccgram and restart it",
        menu: true,
        async run(visit) {
          requireUpgrader();
          await reply(bot, visit, {
            text: `Update ${running} and restart it? ${await effectOnAgents()}`,
            buttons: [[confirm("⬆ Update", null, "primary"), dismiss("Not now", null)]],
          });
        },
      },
    ],
    buttons: [
      confirm.onTap((tap) => {
        if (lastTap.get(EVERYWHERE) === tap.id) return;
        const upgrader = requireUpgrader();
        lastTap.set(EVERYWHERE, tap.id);
        underWay.set(tap.place, { messageId: tap.messageId, installed: null });
        bot.tasks.run("updating", () => install(tap, upgrader));
      }),
    ],
  };
};
