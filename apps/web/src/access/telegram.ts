import { createStore, recall, remember, type Readable } from "../frame/store.js";

type Colours = Record<string, string | undefined>;

/** The Telegram app around the page. Its web events are few, so no script is loaded from Telegram. */
export interface Telegram {
  /** Null after a reload: it is a credential, so it does not stay in the address. */
  initData: string | null;
  colours: Readable<Colours>;
  showBack(onPress: (() => void) | null): void;
}

interface Bridge {
  TelegramWebviewProxy?: { postEvent(type: string, json: string): void };
}

const WEB_CLIENT = "https://web.telegram.org";

function post(eventType: string, eventData: object = {}): void {
  const proxy = (window as Bridge).TelegramWebviewProxy;
  if (proxy) proxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), WEB_CLIENT);
}

function objectIn(json: unknown): Record<string, unknown> {
  try {
    return Object(JSON.parse(String(json))) as Record<string, unknown>;
  } catch {
    return {};
  }
}

const onlyColours = (given: unknown): Colours =>
  Object.fromEntries(
    Object.entries(Object(given) as Colours).filter(([, hex]) => /^#[\da-f]{6}$/i.test(`${hex}`)),
  );

/** Null in an ordinary browser. */
export function joinTelegram(): Telegram | null {
  const launch = new URLSearchParams(location.hash.slice(1));
  const initData = launch.get("tgWebAppData");
  const first = initData
    ? onlyColours(objectIn(launch.get("tgWebAppThemeParams")))
    : recall<Colours>("telegram", "sessionStorage");
  if (!first) return null;
  history.replaceState(null, "", location.pathname + location.search);

  const colours = createStore(first);
  colours.subscribe(() => remember("telegram", colours.get(), "sessionStorage"));
  colours.set(first);
  let onBack: (() => void) | null = null;

  function receiveEvent(type: unknown, data: unknown): void {
    if (type === "back_button_pressed") onBack?.();
    if (type === "theme_changed") colours.set(onlyColours((data as { theme_params?: unknown }).theme_params));
  }
  Object.assign(window, { Telegram: { WebView: { receiveEvent } }, TelegramGameProxy: { receiveEvent } });
  addEventListener("message", ({ origin, data }) => {
    if (origin !== WEB_CLIENT) return;
    const { eventType, eventData } = objectIn(data);
    receiveEvent(eventType, eventData);
  });

  post("iframe_ready");
  post("web_app_ready");
  post("web_app_expand");
  // Scrolling up through a conversation must not pull the app shut.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  return {
    initData,
    colours,
    showBack(onPress) {
      onBack = onPress;
      post("web_app_setup_back_button", { is_visible: onPress !== null });
    },
  };
}
