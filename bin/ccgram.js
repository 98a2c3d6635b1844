#!/usr/bin/env node
require("../dist/lib/compiled-code.js").runBundle(require.resolve("../dist/lib/cli.js"));
