import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const repository = join(import.meta.dirname, "../../..");

test("the boundary check passes an allowed import and fails each forbidden one", () => {
  // In a miniature of the workspace, so that no other check meets the planted files.
  const root = mkdtempSync(join(tmpdir(), "ccgram-boundaries-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const check = () =>
    spawnSync(join(repository, "node_modules/.bin/depcruise"), ["packages"], { cwd: root, encoding: "utf8" });

  cpSync(join(repository, ".dependency-cruiser.js"), join(root, ".dependency-cruiser.js"));
  write("package.json", '{"type":"module"}');
  mkdirSync(join(root, "node_modules/@ccgram"), { recursive: true });
  for (const name of ["protocol", "providers", "telegram-adapter"]) {
    write(`packages/${name}/package.json`, JSON.stringify({ exports: { ".": "./src/index.ts" } }));
    write(`packages/${name}/src/index.ts`, "export type Thing = string;");
    symlinkSync(join(root, "packages", name), join(root, "node_modules/@ccgram", name));
  }
  const plant = (name: string, text: string) => write(`packages/telegram-adapter/src/${name}.ts`, text);

  plant("allowed", 'export * from "@ccgram/protocol";');
  expect(check()).toMatchObject({ status: 0 });

  plant("static", 'export * from "@ccgram/providers";');
  plant("type-only", 'import type { Thing } from "@ccgram/providers"; export type Same = Thing;');
  plant("dynamic", 'await import("@ccgram/providers");');
  plant("deep", 'export * from "../../protocol/src/index.js";');
  plant("undeclared", 'export * from "@ccgram/multiplexer-tmux";');
  const { status, stdout } = check();
  expect(status).not.toBe(0);
  for (const [rule, file] of [
    ["layers-telegram-adapter", "static"],
    ["layers-telegram-adapter", "type-only"],
    ["layers-telegram-adapter", "dynamic"],
    ["no-deep-imports", "deep"],
    ["no-unresolved", "undeclared"],
  ]) {
    expect(stdout).toContain(`${rule}: packages/telegram-adapter/src/${file}.ts`);
  }
});
