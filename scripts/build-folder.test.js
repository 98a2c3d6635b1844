import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openBuildFolder } from "./build-folder.js";

const DAY_MS = 24 * 3600 * 1000;

test("a build's files stay for a week after the next build, however old they were", ({ onTestFinished }) => {
  const dist = mkdtempSync(join(tmpdir(), "ccgram-dist-"));
  onTestFinished(() => {
    vi.useRealTimers();
    rmSync(dist, { recursive: true });
  });
  function buildAfter(days, chunk) {
    vi.setSystemTime(Date.now() + days * DAY_MS);
    const { publish, removeOldFiles } = openBuildFolder(dist);
    publish(join(dist, "lib", chunk), Buffer.from(chunk));
    removeOldFiles();
    return readdirSync(join(dist, "lib"));
  }

  buildAfter(0, "a.js");
  expect(buildAfter(30, "b.js")).toEqual(["a.js", "b.js"]);
  expect(buildAfter(6, "b.js")).toEqual(["a.js", "b.js"]);
  expect(buildAfter(2, "c.js")).toEqual(["b.js", "c.js"]);
});
