// A new backend is one package and one line here.
export { backend as agterm } from "@ccgram/multiplexer-agterm/backend";
export { backend as herdr } from "@ccgram/multiplexer-herdr/backend";
export { backend as pty } from "@ccgram/multiplexer-pty/backend";
export { backend as tmux } from "@ccgram/multiplexer-tmux/backend";
