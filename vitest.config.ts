import { defineConfig } from "vitest/config";

export default defineConfig({
  // Node 20 cannot parse `await using`.
  oxc: { target: "node20" },
  test: {
    include: ["{packages,apps,tools}/*/{src,test}/**/*.test.ts", "scripts/*.test.js"],
    globalSetup: ["tools/world/src/global-setup.ts"],
    // Tests wait on conditions, so these only bound a failure. They allow for a loaded two-core machine.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    // Most tests wait for terminals and agents rather than compute.
    maxWorkers: 3,
  },
});
