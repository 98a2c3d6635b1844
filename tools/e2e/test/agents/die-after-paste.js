// Loaded into the daemon with --import. Once it has pasted, it dies instead of its next command to tmux.
import { Socket } from "node:net";

let pastedTo;
Socket.prototype.write = new Proxy(Reflect.get(Socket.prototype, "write"), {
  apply(write, socket, args) {
    if (socket === pastedTo) process.kill(process.pid, "SIGKILL");
    if (String(args[0]).includes("paste-buffer")) pastedTo = socket;
    return Reflect.apply(write, socket, args);
  },
});
