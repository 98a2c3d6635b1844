import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";

type Fault = "cut" | "hang" | "malformed";

export interface EdgeStandIn {
  readonly url: string;
  /** Makes the next request end without its last frame, get no answer, or get a frame without headers. */
  next(fault: Fault): void;
  close(): Promise<void>;
}

/** Edge's read-aloud socket. It has no published protocol, so this follows what its client library expects. */
export async function startEdgeStandIn(): Promise<EdgeStandIn> {
  const faults: Fault[] = [];
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) =>
    socket.on("message", (data: Buffer) => {
      const message = data.toString();
      if (message.includes("Path:speech.config")) return;
      const id = /X-RequestId:\w+\r\n/.exec(message)?.[0];
      const text = /<prosody[^>]*>((?:[^<>&]|&#?\w+;)*)<\/prosody>/.exec(message)?.[1]?.trim();
      if (id === undefined || text === undefined) return socket.close(1007, "SSML is invalid");
      const fault = faults.shift();
      if (fault === "hang") return;
      if (fault === "malformed") return socket.send("{}");
      const header = `${id}Content-Type:audio/mpeg\r\nPath:audio\r\n`;
      socket.send(`${id}Path:turn.start\r\n\r\n{}`);
      socket.send(Buffer.concat([Buffer.from([0, header.length]), Buffer.from(`${header}ID3${text}`)]));
      if (fault === "cut") socket.close();
      else socket.send(`${id}Path:turn.end\r\n\r\n{}`);
    }),
  );
  await once(server, "listening");
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    next: (fault) => void faults.push(fault),
    close() {
      for (const socket of server.clients) socket.terminate();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
