import { waitFor } from "@ccgram/agent-lab";
import type { AssistStandIn } from "@ccgram/assist-stand-in";
import type { ChatMessage, Topic } from "@ccgram/telegram-emulator";
import type { World } from "@ccgram/world";

export const assistSettings = ({ baseUrl, apiKey }: AssistStandIn, ...services: string[]) => ({
  OPENAI_API_KEY: apiKey,
  ...Object.fromEntries(
    services.flatMap((service) => [
      [`CCGRAM_${service}_PROVIDER`, "openai"],
      [`CCGRAM_${service}_BASE_URL`, baseUrl],
      [`CCGRAM_${service}_TIMEOUT`, "4"],
    ]),
  ),
});

/** Sends a message and gives the next file that the bot sends. */
export function fileFor(topic: Topic, text: string) {
  const sent = topic.say(text);
  return topic.waitFor(({ id, file }) => id > sent.id && file);
}

export const sizeOf = ({ file }: ChatMessage) => [file!.bytes.readUInt32BE(16), file!.bytes.readUInt32BE(20)];

/** Opens a window at the desk and gives it a topic with /bind. */
export async function bindShell(world: World, name: string, program?: string[]) {
  const pane = await world.tmux.openWindow({ name, program });
  await waitFor("a prompt", async () => (await pane.screen()).trim());
  await waitFor("the session", async () =>
    (await world.client.sessions()).some(({ title, shell }) => title === name && shell),
  );
  const topic = world.group.createTopic(name);
  topic.say("/bind");
  await topic.tap(`🖥 ${name}`);
  await topic.waitFor("Following");
  return { pane, topic };
}
