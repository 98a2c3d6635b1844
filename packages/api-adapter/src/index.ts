export { createApi, type Api } from "./mountable.js";
export { serveApi, socketPathOf, openDevices, pairingLink, withDevices } from "./server.js";
export type { ApiOptions, ApiServer, Devices, ServeOptions, SignedIn } from "./server.js";
