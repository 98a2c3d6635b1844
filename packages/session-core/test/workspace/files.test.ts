import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openDesk } from "./desk.js";

const paths = (listing: { entries: { path: string }[] }) => listing.entries.map(({ path }) => path);

test.each([true, false])(
  "files are given or refused with the reason (repository: %s)",
  async (isRepository) => {
    const secrets = [
      "a.PEM",
      "b.key",
      "c.p12",
      "d.pfx",
      "e.jks",
      "f.keystore",
      "g.token",
      "Credentials.json",
      "secrets/db.yml",
      ".env",
      ".env.local",
      "id_rsa",
    ];
    const { workspace, project, write, open } = openDesk(
      {
        ".gitignore": "\uFEFF*.log\r\nout/\r\n",
        ".gitleaks.toml":
          "\uFEFF[[rules]]\r\npath = '''(?i)^conf/.*\\.ini$'''\r\n[[rules]]\r\nregex = 'x'\r\n",
        "src/.gitignore": "!keep.log\n",
        "src/main.ts": "main",
        "src/keep.log": "",
        "[id].ts": "",
        ...Object.fromEntries(
          [
            ...secrets,
            "run.log",
            "out/a.txt",
            "conf/A.INI",
            ".hidden/a.txt",
            "../outside.txt",
            "node_modules/main.ts",
            "big.bin",
          ].map((path) => [path, "x"]),
        ),
      },
      { isRepository },
    );
    truncateSync(join(project, "big.bin"), 51 * 1024 * 1024);
    execFileSync("mkfifo", [join(project, "pipe")]);
    for (const [link, target] of Object.entries({
      up: "..",
      "out.txt": "../outside.txt",
      "env.txt": ".env",
      alias: "src/main.ts",
    })) {
      symlinkSync(target, join(project, link));
    }
    const refusals = {
      secret: [...secrets, "env.txt"],
      gitleaks: ["conf/A.INI"],
      outside: ["../outside.txt", "~/outside.txt", "up/outside.txt", "out.txt", "../absent.txt"],
      hidden: [".hidden/a.txt"],
      "git ignores": ["run.log", "out/a.txt"],
      "not a regular file": ["pipe", "src"],
      "50 MB": ["big.bin"],
      "There is no": ["absent.txt", "a\0b"],
    };
    for (const [reason, refused] of Object.entries(refusals)) {
      for (const path of refused) await expect(workspace.readFile(".", path), path).rejects.toThrow(reason);
    }
    expect(await workspace.readFile(".", "alias")).toEqual({ name: "alias", bytes: Buffer.from("main") });
    expect(paths(await workspace.listFiles("."))).toEqual(["conf", "src", "[id].ts", "alias", "big.bin"]);
    expect(paths(await workspace.listFiles(".", "src"))).toEqual(["src/keep.log", "src/main.ts"]);
    await expect(workspace.listFiles(".", "up")).rejects.toThrow("outside");

    const find = async (query: string) => paths(await workspace.findFiles(".", query));
    expect(await find("*.ts")).toEqual(["[id].ts", "src/main.ts"]);
    expect(await find("src/**/*.LOG")).toEqual(["src/keep.log"]);
    expect(await find("MAIN")).toEqual(["src/main.ts"]);
    expect(await find(".log")).toEqual(["src/keep.log"]);
    expect(await find("[id].ts")).toEqual(["[id].ts"]);
    await expect(find(".env")).rejects.toThrow("secret");
    expect(await open({ maxResults: 1 }).findFiles(".", "*.ts")).toMatchObject({
      entries: [{}],
      truncated: true,
    });
    expect(paths(await open({ searchDepth: 0 }).findFiles(".", "*.ts"))).toEqual(["[id].ts"]);
    await expect(open({ stateDirectory: join(project, "src") }).readFile(".", "alias")).rejects.toThrow(
      "own settings",
    );

    write({ ".gitleaks.toml": "[[rules" });
    await expect(workspace.readFile(".", "src/main.ts")).rejects.toThrow(".gitleaks.toml is repaired");
  },
);

test("uploads keep their letters, overwrite nothing and stay out of commits", async () => {
  const { workspace, project, git } = openDesk({ "sub/a.txt": "" });
  const save = (name: string) => workspace.saveFile(".", name, Buffer.from(name));
  expect(await save("../../Отчёт 2.pdf")).toBe(".ccgram-uploads/Отчёт_2.pdf");
  expect(await save("C:\\docs\\Отчёт 2.pdf")).toBe(".ccgram-uploads/Отчёт_2_1.pdf");
  expect(await save(".gitignore")).toBe(".ccgram-uploads/gitignore");
  expect(await save(`${"界".repeat(300)}.txt`)).toBe(`.ccgram-uploads/${"界".repeat(65)}.txt`);
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme" }), async (name) => {
      const path = await save(name);
      expect(path).toMatch(/^\.ccgram-uploads\/[^./\s][^/\s]*$/);
      expect(readFileSync(join(project, path), "utf8")).toBe(name);
    }),
    { seed: 1, numRuns: 50 },
  );
  expect(git("status", "--porcelain")).toBe("");
  symlinkSync("../..", join(project, "sub/.ccgram-uploads"));
  await expect(workspace.saveFile("sub", "a.txt", Buffer.from("a"))).rejects.toThrow("is a link");
});
