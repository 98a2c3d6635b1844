import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type Context } from "hono";
import { compress } from "hono/compress";
import { etag } from "hono/etag";

function contentSecurityPolicy(miniApp: boolean): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    // xterm.js writes style elements. With no remote images or fonts, a style can leak nothing.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "connect-src 'self'",
    "font-src 'self'",
    "manifest-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    `frame-ancestors ${miniApp ? "https://web.telegram.org" : "'none'"}`,
  ].join("; ");
}

/** The web console's files. What it does not have is left to the routes that follow. */
export function consoleFiles(root: string, miniApp: boolean): Hono {
  const policy = contentSecurityPolicy(miniApp);
  const headers =
    (cacheControl: (c: Context) => string) =>
    (_path: string, c: Context): void => {
      c.header("Cache-Control", cacheControl(c));
      c.header("Content-Security-Policy", policy);
      c.header("Referrer-Policy", "no-referrer");
      c.header("X-Content-Type-Options", "nosniff");
    };
  // The build names everything under /assets after its content.
  const byName = (c: Context): string =>
    c.req.path.startsWith("/assets/") ? "public, max-age=31536000, immutable" : "no-cache";
  const files = serveStatic({ root, precompressed: true, onFound: headers(byName) });
  const entry = serveStatic({
    root,
    path: "index.html",
    precompressed: true,
    onFound: headers(() => "no-cache"),
  });

  return new Hono().get("*", compress(), etag(), files, (c, next) =>
    c.req.header("accept")?.includes("text/html") ? entry(c, next) : next(),
  );
}
