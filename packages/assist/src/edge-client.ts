// Imported by name here, since a bundled CommonJS package that is loaded on use has only its default export.
export { MsEdgeTTS, OUTPUT_FORMAT } from "msedge-tts";
