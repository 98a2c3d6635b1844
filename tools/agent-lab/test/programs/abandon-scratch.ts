import { createScratch } from "../../src/scratch/scratch.js";

const scratch = await createScratch();
const pane = await scratch.tmux.openWindow();
console.log(JSON.stringify({ root: scratch.root, pids: [pane.pid, scratch.spawn("sleep", ["600"]).pid] }));
process.exit(0);
