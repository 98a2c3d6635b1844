// Lets the installed console open while the computer is out of reach. It keeps the page and never an API answer.
const CACHE = "console";

async function keep(page) {
  const html = await page.clone().text();
  const cache = await caches.open(CACHE);
  if ((await (await cache.match("/"))?.text()) === html) return;
  const files = ["/icon.svg", ...(html.match(/\/assets\/[\w.-]+/g) ?? [])];
  await cache.addAll([...new Set(files)]);
  await cache.put("/", page);
  for (const request of await cache.keys()) {
    if (!["/", ...files].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

async function openPage(event) {
  const page = await fetch(event.request).catch(() => Response.error());
  if (page.ok) event.waitUntil(keep(page.clone()));
  // A tunnel answers 502 for a computer that is asleep.
  const isOutOfReach = page.type === "error" || page.status >= 502;
  return (isOutOfReach && (await caches.match("/", { ignoreVary: true }))) || page;
}

addEventListener("install", (event) => event.waitUntil(fetch("/").then(keep).then(skipWaiting)));

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (event.request.mode === "navigate" && pathname === "/") event.respondWith(openPage(event));
  else if (pathname.startsWith("/assets/") || pathname === "/icon.svg")
    event.respondWith(
      caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
    );
});
