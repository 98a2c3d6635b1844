export { Session, SessionState, Status, Hold, Pane, Task, ContextUse, Terminal, Command } from "./session.js";
export {
  Message,
  Part,
  ToolPart,
  ToolKind,
  ToolOutput,
  Diff,
  NoticeLevel,
  History,
  SearchResults,
  EMPTY_PART,
} from "./message.js";
export { Request, RequestOption, RequestBody, RequestCloseReason } from "./request.js";
export {
  Action,
  ActionResult,
  ActionAccepted,
  KeyName,
  type ActionKind,
  type ActionIntent,
} from "./action.js";
export { commandOf } from "./commands.js";
export { SessionEvent } from "./events.js";
export {
  CreateSession,
  AgentInfo,
  BackendCapabilities,
  BackendWorkspace,
  HostInfo,
  PastConversation,
} from "./launch.js";
export { Folder, FolderListing, Repository, Changes, ChangedFile, DiffScope, Patch } from "./workspace.js";
export { ProtocolError, ErrorCode, ErrorInfo, HTTP_STATUS } from "./errors.js";
export { PROTOCOL, SessionId, type Json } from "./values.js";
export { Meta } from "./meta.js";
export { Device, Pairing, PairingOffer, PairRequest, SignIn, SignInRequest, Ticket } from "./devices.js";
export { Upload, UploadName } from "./uploads.js";
export {
  ClientFrame,
  ServerFrame,
  StreamCursor,
  AttachFrame,
  AttachInput,
  type DurableFrame,
} from "./frames.js";
export { DEFAULT_MODE, modeName } from "./modes.js";
export { ENDPOINTS, CLOSE_CODE, type RouteName } from "./endpoints.js";
export {
  MAIN_PANE,
  MAX_ATTACHED_FILES,
  MAX_JSON_BYTES,
  MAX_KEYS,
  MAX_TEXT_BYTES,
  MAX_UPLOAD_BYTES,
} from "./constants.js";
export {
  ROUTES,
  ErrorBody,
  Receipt,
  RelaunchRequest,
  SessionFiles,
  type Route,
  type RouteQuery,
  type RouteBody,
  type RouteResponse,
} from "./routes.js";
