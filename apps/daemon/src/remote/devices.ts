import { openDevices } from "@ccgram/api-adapter/server";
import { jsonLine } from "./text.js";

export function listDevices(directory: string): string {
  const devices = openDevices(directory);
  try {
    return jsonLine(devices.list());
  } finally {
    devices.close();
  }
}

export function revokeDevice(directory: string, deviceId: string): void {
  const devices = openDevices(directory);
  try {
    if (!devices.revoke(deviceId)) throw new Error(`No device has the id ${deviceId}.`);
  } finally {
    devices.close();
  }
}
