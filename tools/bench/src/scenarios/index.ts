// Each export is a scenario that `npm run bench -- <name>` runs.
export { adopt } from "./adopt.js";
export { backends } from "./backends.js";
export { burst } from "./burst.js";
export { busy } from "./busy.js";
export { dialog } from "./dialog.js";
export { history } from "./history.js";
export { hook } from "./hook.js";
export { idle } from "./idle.js";
export { loss } from "./loss.js";
export { memory } from "./memory.js";
export { phone } from "./phone.js";
export { prompt } from "./prompt.js";
export { reply } from "./reply.js";
export { start } from "./start.js";
export { web } from "./web.js";
export { websocket } from "./websocket.js";
