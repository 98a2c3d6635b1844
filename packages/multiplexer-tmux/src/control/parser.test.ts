import fc from "fast-check";
import { expect, test } from "vitest";
import { createControlParser, type ControlMessage } from "./parser.js";

const settings = { seed: 20_240_611, numRuns: 500 };
const anyLine = fc.string({ unit: "grapheme" }).filter((text) => !text.includes("\n"));
const lookalike = fc.constantFrom(
  "%end 1 2 1",
  "%error 1 2 1",
  "%begin 1 2 1",
  "%exit",
  "%end",
  "",
  "\r",
  "\u2028",
);
const sample = fc.oneof(
  fc
    .record({
      ok: fc.boolean(),
      ours: fc.boolean(),
      number: fc.nat(),
      lines: fc.array(fc.oneof(anyLine, lookalike)),
    })
    .map(({ ok, ours, number, lines }) => {
      const guard = `1700000000 ${number} ${Number(ours)}`;
      const nearMisses = [
        `%end ${guard} `,
        `%end 1700000000 ${number + 1} ${Number(ours)}`,
        `%begin ${guard}`,
      ];
      const body = number % 2 ? lines : [...lines, ...nearMisses];
      const wire = [`%begin ${guard}`, ...body, `%${ok ? "end" : "error"} ${guard}`];
      return { wire, message: { type: "reply", ok, ours, body: body.join("\n") } };
    }),
  fc.tuple(fc.constantFrom("exit", "window-renamed", "not-yet-invented"), anyLine).map(([name, rest]) => ({
    wire: [rest ? `%${name} ${rest}` : `%${name}`],
    message: { type: "notification", name, rest },
  })),
);

function parseInPieces(bytes: Buffer, sizes: number[]): ControlMessage[] {
  const parse = createControlParser();
  const messages: ControlMessage[] = [];
  for (let at = 0, piece = 0; at < bytes.length; piece++) {
    messages.push(...parse(bytes.subarray(at, (at += sizes[piece % sizes.length]!))));
  }
  return messages;
}
const pieceSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

test("gives back what tmux wrote, wherever the reads part and whatever a screen shows", () => {
  fc.assert(
    fc.property(fc.array(sample), pieceSizes, (samples, sizes) => {
      const bytes = Buffer.from(samples.flatMap(({ wire }) => wire.map((line) => `${line}\n`)).join(""));
      expect(parseInPieces(bytes, sizes)).toEqual(samples.map(({ message }) => message));
    }),
    settings,
  );
});

test("finds the next reply after any noise, invalid UTF-8 included", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300 }), pieceSizes, (noise, sizes) => {
      const bytes = Buffer.concat([
        noise,
        Buffer.from("\n%begin x\n%end 1 1 1\n%begin 5 6 1\né\n%end 5 6 1\n"),
      ]);
      expect(parseInPieces(bytes, sizes).at(-1)).toEqual({ type: "reply", ok: true, ours: true, body: "é" });
    }),
    settings,
  );
});
