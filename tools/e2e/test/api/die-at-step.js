// Loaded into the daemon with --import. A request with `X-Die-At: n` makes it kill -9 itself at step n:
// 0 is the request's arrival; then come the moments before and after each new kind of write, to tmux or the client.
import { subscribe } from "node:diagnostics_channel";
import { Socket } from "node:net";

let stepsLeft = Infinity;
const kinds = new Set();

function step() {
  if (stepsLeft-- === 0) process.kill(process.pid, "SIGKILL");
}

subscribe("http.server.request.start", ({ request, response }) => {
  if (request.headers["x-die-at"] === undefined) return;
  stepsLeft = Number(request.headers["x-die-at"]);
  kinds.clear();
  response.once("finish", () => (stepsLeft = Infinity));
  step();
});

const write = Reflect.get(Socket.prototype, "write");
Socket.prototype.write = function (chunk, ...rest) {
  // Looking at the screen again, as often as the agent's speed demands, is no new step.
  const kind = /paste-buffer|send-keys|capture-pane|^HTTP/.exec(String(chunk))?.[0];
  if (kind === "capture-pane" && kinds.has(kind)) return write.call(this, chunk, ...rest);
  if (kind) step();
  kinds.add(kind);
  const result = write.call(this, chunk, ...rest);
  if (kind) step();
  return result;
};
