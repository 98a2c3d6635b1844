// Everything that loads without hono.
export { serveApi, type ApiServer } from "./listening/serve.js";
export { socketPathOf } from "./listening/local-socket.js";
export { openDevices, pairingLink, withDevices, type Devices } from "./devices.js";
export type { ApiOptions, ServeOptions, SignedIn } from "./options.js";
