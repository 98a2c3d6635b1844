import { expect, test } from "vitest";
import { launchd } from "./launchd.js";
import { systemd } from "./systemd.js";

const definition = { argv: ["/a b/node", '50% "$HOME" <&>'], env: { PATH: "/x y:%h" }, logFile: "/log" };

test("a systemd unit keeps awkward words whole", () => {
  const unit = systemd("/config", async () => "").render(definition);
  expect(unit).toContain('\nExecStart="/a b/node" "50%% \\"$$HOME\\" <&>"\nEnvironment="PATH=/x y:%%h"\n');
});

test("without a systemd user session, the error says what to do instead", async () => {
  const manager = systemd("/config", () => Promise.reject(new Error("Failed to connect to bus")));
  await expect(manager.start()).rejects.toThrow(/in a tmux window\. Failed to connect to bus$/);
});

test("a launchd agent escapes its words, spares tmux, and is unloaded before it is loaded again", async () => {
  let loaded = false;
  const changes: string[] = [];
  const manager = launchd("/home", 501, async (_, verb, ...args) => {
    if (loaded === (verb === "bootstrap")) throw new Error(`launchctl cannot ${verb} now`);
    if (verb === "print") return "\tstate = running\n";
    loaded = verb === "bootstrap";
    changes.push([verb, ...args].join(" "));
    return "";
  });
  const plist = manager.render(definition);
  expect(plist).toContain('<string>/a b/node</string><string>50% "$HOME" &#60;&#38;&#62;</string>');
  expect(plist).toContain("<key>AbandonProcessGroup</key><true/>");

  await manager.start();
  await manager.start();
  expect(await manager.isRunning()).toBe(true);
  await manager.stop();
  expect(await manager.isRunning()).toBe(false);
  const cycle = [
    "bootstrap gui/501 /home/Library/LaunchAgents/local.ccgram.plist",
    "bootout gui/501/local.ccgram",
  ];
  expect(changes).toEqual([...cycle, ...cycle]);
});
