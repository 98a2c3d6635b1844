import { once } from "node:events";
import { createServer, type Socket } from "node:net";

export interface Listener {
  /** Refuses new connections and drops the open ones. The terminals live on. */
  goDown(): Promise<void>;
  comeBack(): Promise<void>;
}

const MAX_REQUEST_BYTES = 1024 * 1024;
const REQUEST_DEADLINE_MS = 5000;

/** A Unix socket that reads one line from each connection, and closes silently if none comes as it should. */
export async function listenForLines(
  path: string,
  onLine: (line: string, socket: Socket, more: boolean) => void,
): Promise<Listener> {
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    sockets.add(socket);
    const timer = setTimeout(() => socket.destroy(), REQUEST_DEADLINE_MS);
    let received = Buffer.alloc(0);
    const giveUp = (): void => void socket.destroy();
    socket.on("error", giveUp).on("end", giveUp);
    socket.on("close", () => {
      clearTimeout(timer);
      sockets.delete(socket);
    });
    socket.on("data", function read(chunk: Buffer) {
      received = Buffer.concat([received, chunk]);
      const end = received.indexOf("\n");
      if ((end < 0 ? received.length : end) > MAX_REQUEST_BYTES) return giveUp();
      if (end < 0) return;
      clearTimeout(timer);
      socket.off("data", read).off("end", giveUp);
      const line = received.subarray(0, end);
      if (!line.toString().trim() || !Buffer.from(line.toString()).equals(line)) return giveUp();
      onLine(line.toString(), socket, received.length > end + 1);
    });
  });
  const listener: Listener = {
    async goDown() {
      for (const socket of sockets) socket.destroy();
      if (server.listening) await once(server.close(), "close");
    },
    async comeBack() {
      if (!server.listening) await once(server.listen(path), "listening");
    },
  };
  await listener.comeBack();
  return listener;
}
