// This file needs no zod, so a browser that imports only these values loads no schema.

/** The method and path of every route. `ROUTES` has their schemas. */
export const ENDPOINTS = {
  meta: ["GET", "/v1/meta"],
  host: ["GET", "/v1/host"],
  sessions: ["GET", "/v1/sessions"],
  create: ["POST", "/v1/sessions"],
  session: ["GET", "/v1/sessions/:id"],
  history: ["GET", "/v1/sessions/:id/history"],
  search: ["GET", "/v1/sessions/:id/search"],
  act: ["POST", "/v1/sessions/:id/actions"],
  receipt: ["GET", "/v1/actions/:id"],
  terminal: ["GET", "/v1/sessions/:id/terminal"],
  commands: ["GET", "/v1/sessions/:id/commands"],
  relaunch: ["POST", "/v1/sessions/:id/relaunch"],
  keepShell: ["POST", "/v1/sessions/:id/keep-shell"],
  changes: ["GET", "/v1/sessions/:id/changes"],
  patch: ["GET", "/v1/sessions/:id/patch"],
  files: ["GET", "/v1/sessions/:id/files"],
  file: ["GET", "/v1/sessions/:id/file"],
  folders: ["GET", "/v1/folders"],
  projects: ["GET", "/v1/projects"],
  repository: ["GET", "/v1/repository"],
  conversations: ["GET", "/v1/conversations"],
  workspaces: ["GET", "/v1/workspaces"],
  upload: ["POST", "/v1/uploads"],
  download: ["GET", "/v1/uploads/:id"],
  pair: ["POST", "/v1/devices/pair"],
  signIn: ["POST", "/v1/mini-app/sign-in"],
  devices: ["GET", "/v1/devices"],
  revoke: ["DELETE", "/v1/devices/:id"],
  push: ["PUT", "/v1/devices/:id/push"],
  ticket: ["POST", "/v1/tickets"],
  stream: ["GET", "/v1/stream"],
  attach: ["GET", "/v1/sessions/:id/attach"],
} as const;

export type RouteName = keyof typeof ENDPOINTS;

/** WebSocket close codes, by their reason text. */
export const CLOSE_CODE = {
  terminal_closed: 1000,
  server_shutdown: 1001,
  invalid_request: 1008,
  backend_unavailable: 1011,
  resync_required: 4009,
  unauthorized: 4401,
} as const;
