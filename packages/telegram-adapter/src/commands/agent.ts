import type { AgentInfo, HostInfo, Session } from "@ccgram/protocol";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { redraw, reply, type Card } from "../cards.js";
import type { Visit } from "../inbox/incoming.js";
import { pins } from "../prompts/pin.js";
import { keepShell, startAgain } from "../recovery/banner.js";
import { refusal, requireSession } from "../refusals.js";
import { hasEnded } from "../session-kind.js";
import { findAgent, startableAgents, whyNotStartable } from "../start/agents.js";
import { lines } from "../text/index.js";
import { agentLabel } from "../wording.js";
import { statusText } from "./forwarding.js";

const AUTO = "auto";

/** Carries what would follow `/agent`. */
const pinTo = defineButton("agent.pin", z.string());

/** /agent: shows what runs in the terminal, and pins the topic to it. It launches nothing by itself. */
export const agentCommand: FeatureFactory = (bot) => {
  function vacantCard(session: Session, host: HostInfo, named: AgentInfo | undefined): Card {
    const agents = startableAgents(bot, host).filter((agent) => agent.chat && (!named || agent === named));
    const starts = agents.map(({ name, label }) => [
      startAgain(`Start ${label}`, { again: "fresh", provider: name }),
    ]);
    return {
      text: lines("No agent runs here now.", named && whyNotStartable(bot, named)),
      buttons: [...starts, session.shell ? [keepShell("⌨ Use the shell", null)] : []],
    };
  }

  async function agentCard(visit: Visit, wanted: string): Promise<Card> {
    const { place, session } = requireSession(visit);
    const host = await bot.sessions.host();
    const named = findAgent(host, wanted);
    if (wanted.toLowerCase() === AUTO) pins(bot).delete(place);
    else if (wanted && !named)
      throw refusal(
        `There is no agent "${wanted}". Choose from ${host.agents.map(({ name }) => name).join(", ")} or ${AUTO}.`,
      );
    if (hasEnded(session)) return vacantCard(session, host, named);
    if (named && named.name !== session.provider)
      throw refusal(`${named.label} does not run here. Exit what does, then use /agent to start it.`);
    if (named) pins(bot).set(place, named.name);
    bot.notify("onPromptsChanged", place);

    const pinned = pins(bot).get(place);
    const state =
      pinned === null
        ? "Your messages go to whatever runs in the terminal."
        : `📌 Pinned to ${agentLabel(pinned, host)}. Your messages wait while anything else is in front.`;
    const pin = pinTo(`📌 Pin to ${agentLabel(session.provider, host)}`, session.provider);
    const canPin = pinned !== session.provider && findAgent(host, session.provider);
    return {
      text: lines(statusText(session, host), state),
      buttons: [[...(canPin ? [pin] : []), ...(pinned === null ? [] : [pinTo("Release", AUTO)])]],
    };
  }

  return {
    onUnbound: (place) => pins(bot).delete(place),
    commands: [
      {
        name: "agent",
        aliases: ["provider"],
        description: "Show which agent runs here, or pin it",
        run: async (visit, args) => reply(bot, visit, await agentCard(visit, args)),
      },
    ],
    buttons: [pinTo.onTap(async (tap, wanted) => redraw(bot, tap, await agentCard(tap, wanted)))],
  };
};
