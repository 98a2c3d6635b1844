import { withDevices } from "@ccgram/api-adapter/server";
import { jsonLine } from "./text.js";

export function listDevices(directory: string): string {
  return jsonLine(withDevices(directory, (devices) => devices.list()));
}

export function revokeDevice(directory: string, deviceId: string): void {
  const wasKnown = withDevices(directory, (devices) => devices.revoke(deviceId));
  if (!wasKnown) throw new Error(`No device has the id ${deviceId}.`);
}
