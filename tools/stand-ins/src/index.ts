export { startAgterm, type AgtermRequest, type AgtermStandIn } from "./agterm/app.js";
export { installHerdrIntegration, startHerdr, type HerdrRequest, type HerdrStandIn } from "./herdr/server.js";
export { outagesOf } from "./outages.js";
