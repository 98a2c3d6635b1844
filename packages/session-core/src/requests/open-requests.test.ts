import fc from "fast-check";
import { expect, test } from "vitest";
import { EventHub } from "../events/hub.js";
import { dialogOf, silentLogger, type Dialog } from "../ports/index.js";
import { OpenRequests } from "./open-requests.js";

const dialog = (identity: string, toolCallId: string | null): Dialog =>
  dialogOf({
    kind: "permission",
    identity,
    text: identity,
    question: identity,
    tool: { toolCallId, name: "Bash", input: {} },
  });

const sighting = fc.option(
  fc.record({
    identity: fc.constantFrom("a", "b"),
    call: fc.constantFrom(null, "t1", "t2"),
    hook: fc.constantFrom(null, 1, 2),
    version: fc.constantFrom(1, 1, 1, 2),
    restart: fc.boolean(),
  }),
);

test("a request id never stands for two dialogs, never reopens, and survives a restart", () => {
  fc.assert(
    fc.property(fc.array(sighting, { maxLength: 30 }), (sightings) => {
      const hub = new EventHub(silentLogger);
      const closed = new Set<string>();
      hub.subscribe((event) => {
        if (event.type === "request.closed") closed.add(event.data.requestId);
      });
      const seenUnder = new Map<string, NonNullable<(typeof sightings)[number]>[]>();
      let requests = new OpenRequests("s", [], hub, () => {});
      for (const seen of sightings) {
        const look = () => {
          requests.reconcile(
            seen
              ? [{ pane: "p0", owner: "1", dialog: dialog(seen.identity, seen.call), hookAtMs: seen.hook }]
              : [],
            seen?.version ?? 1,
            "vanished",
          );
          return requests.all.map(({ id }) => id);
        };
        const ids = look();
        expect(ids).toHaveLength(seen ? 1 : 0);
        if (seen?.restart) requests = new OpenRequests("s", requests.remembered, hub, () => {});
        expect(look()).toEqual(ids);
        if (seen) seenUnder.set(ids[0]!, [...(seenUnder.get(ids[0]!) ?? []), seen]);
        for (const id of seenUnder.keys()) expect(closed.has(id)).toBe(!ids.includes(id));
      }
      for (const group of seenUnder.values()) {
        for (const key of ["identity", "call", "hook", "version"] as const) {
          expect(new Set(group.flatMap((seen) => seen[key] ?? [])).size).toBeLessThanOrEqual(1);
        }
      }
    }),
    { seed: 2, numRuns: 200 },
  );
});
