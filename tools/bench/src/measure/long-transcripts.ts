import { createWriteStream, readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";

const FIXTURES = new URL("../../../../packages/providers/test/fixtures/", import.meta.url);
const IDS = /((?<=["_])[0-9a-f]{8}|(?<="step_index": ?)\d+)/;

/** Repeats an agent's captured conversation, with fresh ids each time, until the file has this size. */
export async function repeatTranscript(provider: string, file: string, megabytes: number): Promise<void> {
  const pieces = readFileSync(new URL(`${provider}/transcript.jsonl`, FIXTURES), "utf8").split(IDS);
  const fresh = (id: string, round: number): string =>
    id.length === 8
      ? ((Number.parseInt(id, 16) + round) >>> 0).toString(16).padStart(8, "0")
      : String(Number(id) + round * 1000);

  function* rounds(): Generator<string> {
    for (let round = 0, bytes = 0; bytes < megabytes * 1e6; round++) {
      const text = pieces.map((piece, index) => (index % 2 === 1 ? fresh(piece, round) : piece)).join("");
      bytes += text.length;
      yield text;
    }
  }
  await pipeline(rounds, createWriteStream(file));
}
