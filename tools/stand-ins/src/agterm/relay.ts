import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

export interface Invocation {
  args: string[];
  stdin: string;
  home: string;
  stateDirectory: string;
  /** Aborted when the program is killed. */
  signal: AbortSignal;
  print(stream: "stdout" | "stderr", line: string): void;
}

// The real program starts in a few milliseconds and runs a dozen times for each prompt. Node takes forty,
// so the executable is a few lines of Perl that hand the call to this process, as hexadecimal words.
const script = (socketPath: string): string => String.raw`#!/usr/bin/perl
use Socket;
$| = 1;
my $stdin = (grep { $_ eq "--stdin" } @ARGV) ? do { local $/; <STDIN> } : "";
socket(my $relay, PF_UNIX, SOCK_STREAM, 0);
connect($relay, pack_sockaddr_un(pack "H*", "${Buffer.from(socketPath).toString("hex")}")) or exit 1;
print $relay join(" ", map { unpack "H*", $_ // "" } @ENV{"HOME", "AGTERM_STATE_DIR"}, $stdin, @ARGV), "\n";
select((select($relay), $| = 1)[0]);
while (<$relay>) {
  my ($kind, $value) = split;
  exit $value if $kind eq "exit";
  print { $kind eq "stdout" ? STDOUT : STDERR } pack("H*", $value), "\n";
}
exit 1;
`;

/** Installs an executable whose calls `main` serves. Returns the function that ends the service. */
export async function installRelayed(
  program: string,
  socketPath: string,
  main: (run: Invocation) => Promise<number>,
): Promise<() => void> {
  const server = createServer((socket) => {
    const ended = new AbortController();
    socket.on("close", () => ended.abort());
    createInterface({ input: socket })
      .on("error", () => socket.destroy())
      .once("line", (line) => {
        const [home = "", stateDirectory = "", stdin = "", ...args] = line
          .split(" ")
          .map((word) => Buffer.from(word, "hex").toString());
        const print: Invocation["print"] = (stream, text) =>
          void socket.write(`${stream} ${Buffer.from(text).toString("hex")}\n`);
        void main({ args, stdin, home, stateDirectory, signal: ended.signal, print }).then((code) =>
          socket.end(`exit ${code}\n`),
        );
      });
    socket.on("error", () => socket.destroy());
  });
  await once(server.listen(socketPath), "listening");
  await writeFile(program, script(socketPath), { mode: 0o755 });
  return () => void server.close();
}
