import { expect, test } from "vitest";
import { agentNamed, paneContext, scratchHome, screens } from "../captured.js";

const ID = { a: "671fce7d-7c70-4320-8a6c-b16df880ca4b", b: "7f855bc6-5e3a-4337-8c8d-da15d4627b1b" };
const SCREEN = screens("gemini")["subagent"]!;

async function setUp() {
  const { home, write } = await scratchHome();
  await write(".gemini/projects.json", JSON.stringify({ projects: { "/home/dev/project": "project" } }));
  async function chat(id: string, prompts: string[], minute = "12-26") {
    const path = await write(
      `.gemini/tmp/project/chats/session-2027-01-02T${minute}-${id.slice(0, 8)}.jsonl`,
      [
        { sessionId: id, kind: "main" },
        ...prompts.map((text, index) => ({ id: `${index}`, type: "user", content: [{ text }] })),
      ],
    );
    return { id, path };
  }
  return { gemini: agentNamed("gemini", home), chat, write };
}

test("without hooks, text on exactly one screen binds a pane", async () => {
  const { gemini, chat } = await setUp();
  const own = await chat(ID.a, ["Delegate [[sub]]"]);
  await chat(ID.b, ["A newer chat in the same folder"]);
  const title = "◇  Ready (project)";
  expect(await gemini.locate(paneContext(["gemini"], SCREEN, { title }))).toMatchObject({
    conversation: own,
    state: "idle",
  });
  expect(await gemini.locate(paneContext(["gemini"], SCREEN, { title, rivals: [SCREEN] }))).toMatchObject({
    conversation: null,
    unproved: expect.any(String),
  });
});

test("a chat that an earlier run left on the screen proves nothing", async () => {
  const { gemini, chat } = await setUp();
  await chat(ID.a, ["Delegate [[sub]]"]);
  const screen = `${SCREEN}\n${screens("gemini")["idle-100"]}`;
  expect((await gemini.locate(paneContext(["gemini"], screen))).conversation).toBeNull();
});

test.each(["12-28", "12-26-1"])(
  "a resume's hook names the passing file %s, and the real one is followed",
  async (minute) => {
    const { gemini, chat } = await setUp();
    const real = await chat(ID.a, ["hi"]);
    const hooked = await chat(ID.a, [], minute);
    expect((await gemini.locate(paneContext(["gemini"], "", { hooked }))).conversation).toEqual(real);
  },
);

test("past conversations leave out empty ones, and custom commands are listed", async () => {
  const { gemini, chat, write } = await setUp();
  await chat(ID.a, ["fix the build"]);
  await chat(ID.b, ["<session_context>notes</session_context>"]);
  expect(await gemini.pastConversations({ limit: 5 })).toMatchObject([
    { id: ID.a, summary: "fix the build", directory: "/home/dev/project" },
  ]);
  await write(".gemini/commands/git/commit.toml", '\ufeffdescription = "Write a commit"\r\nprompt = "x"\r\n');
  expect(await gemini.commands("/nonexistent")).toContainEqual({
    name: "git:commit",
    description: "Write a commit",
    source: "command",
    picker: false,
  });
});
