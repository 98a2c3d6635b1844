import { createScratch } from "@ccgram/agent-lab";
import { expect, test, vi } from "vitest";
import { embed } from "./embedded.js";

test("a topic's new name reaches the window though the conversation changes at that moment", async () => {
  await using scratch = await createScratch();
  const { agent, sessions, topic } = await embed(scratch);
  const act = sessions.act.bind(sessions);
  using acts = vi.spyOn(sessions, "act").mockImplementationOnce(async (id, action) => {
    await agent.play([{ type: "clear" }]);
    await expect.poll(async () => (await sessions.get(id))?.bindingVersion).not.toBe(action.bindingVersion);
    return act(id, action);
  });

  topic.rename("payroll");
  await expect.poll(() => agent.pane.format("#{window_name}")).toBe("payroll");
  expect(acts.mock.settledResults[0]?.value).toMatchObject({ error: { code: "binding_conflict" } });
});
