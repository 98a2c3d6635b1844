import { writeFileSync } from "node:fs";
import { documents } from "./documents.js";

for (const [name, document] of Object.entries(documents())) {
  writeFileSync(new URL(`../schema/${name}`, import.meta.url), `${JSON.stringify(document, null, 2)}\n`);
}
