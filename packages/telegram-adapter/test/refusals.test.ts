import { createScratch } from "@ccgram/agent-lab";
import { expect, test, vi } from "vitest";
import { embed } from "./embedded.js";

test("a prompt that the agent never lets in is handed back, and the next one goes", async () => {
  await using scratch = await createScratch();
  const { agent, sessions, topic } = await embed(scratch);
  const act = sessions.act.bind(sessions);
  const error = { code: "session_busy", message: "The agent is not reading its input yet." } as const;
  using acts = vi
    .spyOn(sessions, "act")
    .mockImplementation(async (id, action) =>
      JSON.stringify(action).includes("never shows") ? { type: "refused", error } : act(id, action),
    );

  const [stuck, invisible] = [topic.say("never shows"), topic.say("\u200e\u0301")];
  topic.say("next");
  expect((await topic.waitFor(`Not sent. ${error.message}`)).replyTo).toBe(stuck);
  expect((await topic.waitFor("Not sent. The message holds no text.")).replyTo).toBe(invisible);
  await expect.poll(() => agent.prompts()).toEqual(["next"]);
  expect(acts.mock.calls.length).toBeGreaterThan(3);
});
