import { beforeAll, expect, test } from "vitest";
import { breaches } from "../src/checks.js";
import { fatesOfInputs, type DeskEvidence, type Evidence } from "../src/evidence.js";
import { FAULTS } from "../src/faults.js";
import { KILLS } from "../src/kills.js";
import { runFaults, type RunResult } from "../src/run.js";

const DOZEN = 12;
let run: RunResult;
beforeAll(async () => {
  run = await runFaults({ seed: 1, kills: DOZEN });
}, 600_000);

test("the daemon keeps its promises through every fault and a dozen kills", ({ onTestFailed }) => {
  onTestFailed(() => console.log(run.transcript));
  expect(run.failure).toBeNull();
  expect(breaches(run.evidence)).toEqual({});
  expect(run.kills).toBe(DOZEN);
  expect(Object.keys(run.faults).toSorted()).toEqual(Object.keys(FAULTS).toSorted());
  expect(Object.keys(run.moments).toSorted()).toEqual(Object.keys(KILLS).toSorted());
});

test("most messages go in: a warning keeps the promise, but must stay the exception", ({ onTestFailed }) => {
  onTestFailed(() => console.log(run.transcript));
  const fates = fatesOfInputs(run.evidence);
  const count = (fate: string) => fates.filter((each) => each === fate).length;
  // The faults and the kills send more than this themselves, however slow the machine is.
  expect(count("typed")).toBeGreaterThanOrEqual(12);
  expect(count("typed") / (count("typed") + count("returned"))).toBeGreaterThanOrEqual(0.8);
});

type Tamper = (desk: DeskEvidence, evidence: Evidence) => unknown;
const posted = (desk: DeskEvidence, ...marks: string[]) =>
  desk.posts.push({ atMs: Number.MAX_SAFE_INTEGER, marks, wasAnswered: true });

test.each<[string, Tamper, RegExp]>([
  ["a lost reply", (desk) => desk.said.push("last"), /is lost/],
  ["replies in the wrong order", (desk) => desk.said.reverse(), /out of order/],
  ["another topic's reply", (desk) => posted(desk, "d0r0."), /another topic/],
  [
    "a repeat of a reply that was answered",
    (desk) => [desk.said.push("last"), posted(desk, "last"), posted(desk, "last")],
    /in flight/,
  ],
  [
    "a repeat, after a kill, of more than the last post",
    (desk, { cuts }) => {
      desk.said.push("first", "second");
      for (const [atMs, mark] of [
        [1, "first"],
        [2, "second"],
        [5, "first"],
      ] as const)
        desk.posts.push({ atMs, marks: [mark], wasAnswered: true });
      cuts.push({ fromMs: 3, toMs: 4 });
    },
    /in flight/,
  ],
  [
    "an input typed twice",
    ({ inputs, submitted }) => submitted.push(inputs[0]!.text, inputs[0]!.text),
    /twice/,
  ],
  ["another topic's input", (desk, { desks }) => desk.submitted.push(desks[0]!.inputs[0]!.text), /own topic/],
  ["two inputs run together", ({ inputs, submitted }) => submitted.push(inputs[0]!.text.repeat(2)), /whole/],
  [
    "a dropped input",
    ({ inputs }) => inputs.push({ text: "x", told: null, isAcknowledged: false }),
    /silence/,
  ],
  [
    "a false 👍",
    ({ inputs }) => inputs.push({ text: "x", told: "returned", isAcknowledged: true }),
    /silence/,
  ],
  ["a leftover that stays", (desk) => desk.stashed++, /input box/],
  ["a deleted topic", (desk) => desk.missing.push("the topic"), /deleted/],
  ["an exit", (_, { exits }) => exits.push("Unexpected failure"), /by itself/],
])("%s in the run's evidence is caught, by its own check alone", (_, tamper, promise) => {
  const evidence = structuredClone(run.evidence);
  tamper(evidence.desks.at(-1)!, evidence);
  expect(Object.keys(breaches(evidence))).toEqual([expect.stringMatching(promise)]);
});
