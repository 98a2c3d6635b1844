import { render } from "preact";
import { Gate } from "./access/gate.js";
import { joinTelegram } from "./access/telegram.js";
import { createRouter } from "./frame/router.js";
import { createTheme } from "./frame/theme.js";
import "./styles/index.css";

const telegram = joinTelegram();
const router = createRouter();
const theme = createTheme(telegram);
if (telegram) {
  const showBack = (): void => telegram.showBack(router.get().session ? () => router.go({}) : null);
  router.subscribe(showBack);
  showBack();
} else {
  // Without it the console only loses its offline page.
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
}

// iOS lays its keyboard over the page instead of making the page shorter.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale !== 1) return;
  document.documentElement.style.setProperty("--height", `${visualViewport.height}px`);
  scrollTo(0, 0);
});

render(<Gate telegram={telegram} router={router} theme={theme} />, document.getElementById("root")!);
