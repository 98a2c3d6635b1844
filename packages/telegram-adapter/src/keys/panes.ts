import type { Pane } from "@ccgram/protocol";
import * as z from "zod";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { defineButton, defineReply } from "../buttons/kinds.js";
import { pageOf, redraw, reply, type Card } from "../cards.js";
import type { Visit } from "../inbox/incoming.js";
import { refusal, requireSession, requireTerminal } from "../refusals.js";
import { photograph } from "../screen/picture.js";
import { bold, concat, lines } from "../text/index.js";
import { MAX_PANE_NAME, paneNames } from "./pane-names.js";
import { watchPanes } from "./pane-watch.js";

const PER_PAGE = 8;

const list = defineButton("panes.list", z.int());
const subscribe = defineButton(
  "panes.subscribe",
  z.object({ pane: z.string(), on: z.boolean(), page: z.int() }),
);
const announce = defineButton("panes.announce", z.object({ on: z.boolean(), page: z.int() }));
const rename = defineButton("panes.rename", z.string());
const newName = defineReply("panes.name", z.string());

function stateOf({ state, focused }: Pane): [mark: string, word: string] {
  if (state === "blocked") return ["❓", "blocked"];
  if (state === "dead") return ["💥", "dead"];
  return focused ? ["📍", "active"] : ["▫️", state === "working" ? "working" : "idle"];
}

/** `/panes` and `/split`. */
export const panes: FeatureFactory = (bot) => {
  const names = paneNames(bot);
  const watch = watchPanes(bot);

  function card(visit: Visit, page: number): Card {
    const { place, session } = requireTerminal(visit);
    const { items, turns } = pageOf(session.panes, page, PER_PAGE, list);
    const announces = watch.announces(place);
    return {
      text: lines(
        ...items.map((pane) => {
          const [mark, word] = stateOf(pane);
          return concat(`${mark} `, bold(names.of(session, pane.id)), ` ${word}`);
        }),
      ),
      buttons: [
        ...items.map(({ id: pane }) => {
          const on = !watch.isSubscribed(place, pane);
          return [
            photograph(`📸 ${names.of(session, pane)}`, pane),
            subscribe(on ? "🔔 Sub" : "🔕 Unsub", { pane, on, page }),
            rename("✏ Rename", pane),
          ];
        }),
        turns,
        [announce(`Open and close notices: ${announces ? "on" : "off"}`, { on: !announces, page })],
        [list("🔄 Refresh", page)],
      ],
    };
  }

  async function split(visit: Visit, command: string): Promise<void> {
    const { session } = requireSession(visit);
    if (!session.capabilities.includes("terminal.split")) throw refusal("This terminal cannot be split.");
    await act(bot.sessions, session, visit.id, { kind: "terminal.split", data: command ? { command } : {} });
    await bot.sessions.list({ refresh: true });
    await reply(bot, visit, card({ ...visit, session: await bot.sessions.get(session.id) }, 0));
  }

  return {
    onTopicChanged: (topic) => watch.poke(topic),
    onUnbound: (place) => watch.forget(place),
    commands: [
      {
        name: "panes",
        description: "List this window's panes",
        run: (visit) => reply(bot, visit, card(visit, 0)),
      },
      { name: "split", description: "Open a pane beside the agent", run: split },
    ],
    buttons: [
      list.onTap((tap, page) => redraw(bot, tap, card(tap, page))),
      subscribe.onTap((tap, { pane, on, page }) => {
        watch.subscribe(tap.place, pane, on);
        return redraw(bot, tap, card(tap, page));
      }),
      announce.onTap((tap, { on, page }) => {
        watch.announce(tap.place, on);
        return redraw(bot, tap, card(tap, page));
      }),
      rename.onTap(async (tap, pane) => {
        const { place, session } = requireSession(tap);
        if (!session.panes.some(({ id }) => id === pane)) throw refusal("That pane is gone.");
        const question = concat("Reply to this message with a name for ", bold(names.of(session, pane)), ".");
        bot.tokens.expectReply(place, await bot.chat.send(place, question), newName(pane));
      }),
    ],
    replies: [
      newName.onReply((incoming, pane) => {
        const name = incoming.text.replace(/\s+/g, " ").trim();
        if (name.length > MAX_PANE_NAME)
          throw refusal(`A pane's name has at most ${MAX_PANE_NAME} characters.`);
        names.rename(requireSession(incoming).session, pane, name);
        return reply(bot, incoming, card(incoming, 0));
      }),
    ],
  };
};
