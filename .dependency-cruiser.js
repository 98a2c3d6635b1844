const TESTS = "\\.test\\.ts$|/test/";
const PORTS = "^packages/session-core/src/ports/index\\.ts$";
const entryOf = (name) => `^packages/${name}/src/index\\.ts$`;
const CORE = [entryOf("session-core"), PORTS, "^packages/session-core/src/store/index\\.ts$"];

/** What the source of each package may import from the rest of the workspace. */
const MAY_IMPORT = {
  "packages/protocol": [],
  "packages/session-core": [entryOf("protocol")],
  "packages/providers": [PORTS, entryOf("protocol")],
  "packages/multiplexer-[^/]+": [PORTS],
  "packages/telegram-adapter": [...CORE, entryOf("protocol"), entryOf("terminal-image")],
  "packages/api-adapter": [...CORE, entryOf("protocol")],
  "packages/client": [entryOf("protocol")],
  "packages/terminal-image": [],
  "packages/assist": [PORTS],
  "apps/web": [entryOf("client"), entryOf("protocol")],
};

const confined = (library, pattern, home) => ({
  name: `${library}-in-one-package`,
  severity: "error",
  from: { path: "^(packages|apps)/", pathNot: [`^${home}/`, TESTS] },
  to: { path: `node_modules/(${pattern})/` },
});

export default {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    // An undeclared workspace import resolves to nothing, so no path rule would see it.
    { name: "no-unresolved", severity: "error", from: { pathNot: "^bin/" }, to: { couldNotResolve: true } },
    {
      name: "no-deep-imports",
      severity: "error",
      from: { path: "^((?:packages|apps|tools)/[^/]+)/" },
      to: { path: "^(packages|apps|tools)/", pathNot: "^$1/", dependencyTypes: ["local"] },
    },
    {
      name: "tools-are-for-tests",
      severity: "error",
      from: { path: "^(packages|apps)/", pathNot: TESTS },
      to: { path: "^tools/" },
    },
    {
      name: "ports-stand-alone",
      severity: "error",
      from: { path: "^packages/session-core/src/ports/", pathNot: TESTS },
      to: { path: "^packages/session-core/", pathNot: "^packages/session-core/src/ports/" },
    },
    {
      name: "runs-in-a-browser",
      severity: "error",
      from: { path: "^(packages/protocol|apps/web)/src/", pathNot: TESTS },
      to: { dependencyTypes: ["core"] },
    },
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
      name: `layers-${folder.split("/")[1].replace("-[^/]+", "")}`,
      severity: "error",
      from: { path: `^(${folder})/`, pathNot: TESTS },
      to: { path: "^(packages|apps)/", pathNot: ["^$1/", ...allowed] },
    })),
    confined("telegraf", "telegraf", "packages/telegram-adapter"),
    confined("hono", "hono|@hono", "packages/api-adapter"),
  ],
  options: {
    // Without this, type-only imports pass unseen.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(packages|apps|tools)/[^/]+/dist/|/fixtures/" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "types", "node", "default"],
    },
  },
};
