import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";

/** Lets the test files of one run share one bundle. The first that needs it builds it, so unit tests never wait. */
export default function setUp(project: TestProject): () => void {
  const folder = mkdtempSync(path.join(tmpdir(), "ccgram-run-"));
  const marker = path.join(folder, "built");
  process.env.CCGRAM_TEST_BUILD_MARKER = marker;
  project.onTestsRerun(() => rmSync(marker, { force: true }));
  return () => rmSync(folder, { recursive: true, force: true });
}
