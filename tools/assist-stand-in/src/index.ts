export { startEdgeStandIn, type EdgeStandIn } from "./edge.js";
export { startAssistStandIn, type AssistStandIn, type Reply, type Route } from "./openai.js";
