// Loaded into the daemon with --import. It dies as soon as it has written an Enter to tmux, or with `?later`
// instead of its next command to tmux.
import { Socket } from "node:net";

const isLater = new URL(import.meta.url).searchParams.has("later");
const die = () => process.kill(process.pid, "SIGKILL");

let enteredOn;
Socket.prototype.write = new Proxy(Reflect.get(Socket.prototype, "write"), {
  apply(write, socket, args) {
    if (socket === enteredOn) die();
    const result = Reflect.apply(write, socket, args);
    if (/send-keys.*Enter/.test(String(args[0]))) enteredOn = socket;
    if (enteredOn && !isLater) die();
    return result;
  },
});
