import { basename } from "node:path";
import { shellWord } from "@ccgram/session-core/ports";
import { PROMPT_START, type PromptStyle } from "./marker.js";

export interface Dialect {
  /** Its first letter starts the marker's tag, which tells the reader whose prompt it is. */
  name: "bash" | "zsh" | "fish" | "tcsh" | "sh";
  /** The line that loads the script. */
  load(file: string, tag: string): string;
  /** Adds the marker. Loading it again adds no second one. */
  script(style: PromptStyle): string;
}

function loadPosix(file: string, tag: string): string {
  return `__ccgram_tag=${tag}; . ${shellWord(file)}`;
}

// Themes rebuild the prompt before each command, so bash and zsh add the marker in their last hook.
const bash: Dialect = {
  name: "bash",
  load: loadPosix,
  script({ promptMode, marker }) {
    const id = "$?·${__ccgram_tag-}$((++__ccgram_count))";
    const wrap = `local start='\\[\\e[2m\\]${PROMPT_START}\\[\\e[22m\\]' end='\\[\\e[2m\\]⌘${id}⌘\\[\\e[22m\\] '
  PS1=\${PS1//"$start"/}
  PS1=$start\${PS1//"$end"/}$end`;
    const mark = promptMode === "wrap" ? wrap : `PS1='${marker}:${id}❯ '`;
    // Outside a UTF-8 locale bash counts each byte as a column, so there a sign is drawn over a counted space.
    const markInBytes = mark.replace(/[⌜⌘·❯]/g, " \\[\\010$&\\]");
    return `__ccgram_count=0
__ccgram_prompt() {
  local code=$? sign=⌘
  if [ "\${#sign}" = 1 ]; then
  ${mark}
  else
  ${markInBytes}
  fi
  return $code
}
case "\${PROMPT_COMMAND[*]-}" in
  *__ccgram_prompt*) ;;
  *)
    if [ -n "\${PROMPT_COMMAND[1]-}" ]; then PROMPT_COMMAND+=(__ccgram_prompt)
    else PROMPT_COMMAND=\${PROMPT_COMMAND-}$'\\n__ccgram_prompt'; fi
    # A child shell would inherit the call without the function.
    export -n PROMPT_COMMAND ;;
esac
`;
  },
};

const zsh: Dialect = {
  name: "zsh",
  load: loadPosix,
  script({ promptMode, marker }) {
    const wrap = `local start=$'%{\\e[2m%}${PROMPT_START}%{\\e[22m%}' end=$'%{\\e[2m%}⌘%?·%47v⌘%{\\e[22m%} '
  PROMPT=$start\${\${PROMPT//"$start"/}//"$end"/}$end`;
    return `typeset -gi __ccgram_count=0
__ccgram_prompt() {
  emulate -L zsh
  psvar[47]=$__ccgram_tag$((++__ccgram_count))
  ${promptMode === "wrap" ? wrap : `PROMPT='${marker}:%?·%47v❯ ' RPROMPT=`}
  precmd_functions=(\${precmd_functions:#__ccgram_prompt} __ccgram_prompt)
}
precmd_functions=(\${precmd_functions:#__ccgram_prompt} __ccgram_prompt)
`;
  },
};

const fish: Dialect = {
  name: "fish",
  load: (file, tag) => `set -g __ccgram_tag ${tag}; source ${shellWord(file)}`,
  script({ promptMode, marker }) {
    const wrap = `set -l theme (__ccgram_theme | string collect)
  printf '\\e[2m${PROMPT_START}\\e[22m%s\\e[2m⌘%s·%s⌘\\e[22m ' "$theme"`;
    return `set -g __ccgram_count 0
function __ccgram_next --on-event fish_prompt
  set -g __ccgram_code $status
  set -g __ccgram_count (math $__ccgram_count + 1)
end
# Fish keeps a line with a syntax error for editing, where it would block the next command. Ctrl+Y brings it back.
function __ccgram_error --on-event fish_posterror
  __ccgram_next
  set -g __ccgram_code 123
  commandline -f kill-whole-line
end
if not functions fish_prompt | string match -q '*__ccgram_tag*'
  functions -e __ccgram_theme
  functions -c fish_prompt __ccgram_theme
end
function fish_prompt
  ${promptMode === "wrap" ? wrap : `printf '${marker}:%s·%s❯ '`} $__ccgram_code $__ccgram_tag$__ccgram_count
end
`;
  },
};

const tcsh: Dialect = {
  name: "tcsh",
  load: (file, tag) => `set __ccgram_tag=${tag}; source ${shellWord(file)}`,
  script({ promptMode, marker }) {
    const id = "%?·${__ccgram_tag}%h";
    const prompt =
      promptMode === "wrap" ? `"${PROMPT_START}"$__ccgram_theme:q"⌘${id}⌘ "` : `"${marker}:${id}❯ "`;
    return `if ( ! $?__ccgram_theme ) set __ccgram_theme = $prompt:q\nset prompt = ${prompt}\n`;
  },
};

const sh: Dialect = {
  name: "sh",
  load: loadPosix,
  script({ promptMode, marker }) {
    const id = "$?·$__ccgram_tag$((__ccgram_count += 1))";
    const prompt = promptMode === "wrap" ? `${PROMPT_START}$__ccgram_theme'⌘${id}⌘ '` : `'${marker}:${id}❯ '`;
    return `__ccgram_count=0\n: "\${__ccgram_theme=$PS1}"\nPS1=${prompt}\n`;
  },
};

const DIALECTS = new Map(
  Object.entries({ bash, zsh, fish, tcsh, csh: tcsh, sh, dash: sh, ash: sh, ksh: sh, mksh: sh }),
);
const VALUE_FLAGS = /^([-+][oO]|--(rcfile|init-file|init-command|features|emulate))$/;

/** The dialect of an interactive shell. Null for a script, a `-c` command or any other program. */
export function interactiveDialect(argv: readonly string[]): Dialect | null {
  // A login shell's name starts with a dash, and some systems add the version.
  const dialect = DIALECTS.get(basename(argv[0] ?? "").replace(/^-|-?\d[\d.]*$/g, ""));
  if (dialect === undefined) return null;
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? "";
    if (VALUE_FLAGS.test(word) || (dialect === fish && word === "-C")) index++;
    else if (/^[^-+]|^-[A-Za-z]*[cs]|^--(command|version|help)/.test(word)) return null;
  }
  return dialect;
}
