import type { FeatureFactory } from "./bot.js";
import { agentCommand } from "./commands/agent.js";
import { dashboard } from "./commands/dashboard.js";
import { forwarding } from "./commands/forwarding.js";
import { history } from "./commands/history.js";
import { last } from "./commands/last.js";
import { commandMenu } from "./commands/menu.js";
import { panels } from "./commands/panels.js";
import { sessionList } from "./commands/sessions.js";
import { sync } from "./commands/sync.js";
import { topicCommands } from "./commands/topic-commands.js";
import { upgrade } from "./commands/upgrade.js";
import { delivery } from "./delivery/delivery.js";
import { jumpToLive } from "./delivery/jump.js";
import { sendingFiles } from "./files/send.js";
import { uploads } from "./files/uploads.js";
import { panes } from "./keys/panes.js";
import { toolbar } from "./keys/toolbar.js";
import { promptEdits } from "./prompts/edits.js";
import { promptNotices } from "./prompts/notices.js";
import { promptTyping } from "./prompts/typing.js";
import { recovery } from "./recovery/banner.js";
import { deletingTopics } from "./recovery/deletion.js";
import { expiringWindows } from "./recovery/expiry.js";
import { requestCards } from "./requests/requests.js";
import { review } from "./review/review.js";
import { screen } from "./screen/screen.js";
import { shellMarker } from "./shell/marker.js";
import { shellProgress } from "./shell/progress.js";
import { shellSuggestions } from "./shell/suggestions.js";
import { resuming } from "./start/resume.js";
import { starting } from "./start/starting.js";
import { statusBubble } from "./status/bubble.js";
import { typingIndicator } from "./status/typing-indicator.js";
import { adoption } from "./topics/adoption.js";
import { chatChanges } from "./topics/chat-changes.js";
import { pausedGroups } from "./topics/paused-groups.js";
import { topicTitles } from "./topics/titles.js";
import { dictation } from "./voice/dictation.js";
import { spokenReplies } from "./voice/speech.js";

/** Everything that the bot does. A message is offered to them in this order. */
export const FEATURES: readonly FeatureFactory[] = [
  // Following a session.
  requestCards,
  promptTyping,
  promptNotices,
  promptEdits,
  delivery,
  jumpToLive,
  statusBubble,
  typingIndicator,
  adoption,
  topicTitles,
  chatChanges,
  pausedGroups,
  commandMenu,

  // Starting, commands and recovery.
  starting,
  resuming,
  recovery,
  deletingTopics,
  expiringWindows,
  panels,
  sessionList,
  sync,
  upgrade,
  dashboard,
  history,
  last,
  topicCommands,
  agentCommand,
  forwarding,

  // Screen, keys, files, review, voice and shell.
  screen,
  toolbar,
  panes,
  uploads,
  sendingFiles,
  review,
  dictation,
  spokenReplies,
  // Before the suggestions: an answer to a running command must not go to a model.
  shellProgress,
  shellSuggestions,
  shellMarker,
];
