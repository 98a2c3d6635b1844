import { createClient, followSessions } from "@ccgram/client";
import type { Pairing } from "@ccgram/protocol";
import { MessagesSquare, WifiOff } from "lucide";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Settings } from "../access/settings.js";
import { createOutbox, type Outgoing } from "../composer/outbox.js";
import { Icon } from "../controls/icon.js";
import { useLoad } from "../controls/loading.js";
import { Empty } from "../controls/states.js";
import { SessionList } from "../sessions/list.js";
import { NewSession } from "../sessions/new-session.js";
import { SessionScreen } from "../sessions/screen.js";
import { messageOf } from "./actions.js";
import { ServicesContext } from "./context.js";
import type { Router } from "./router.js";
import { createKeptStore, useRedraw, useStore, type Store } from "./store.js";
import type { Theme } from "./theme.js";

const TOAST_MS = 5000;

export type Credential = Pick<Pairing, "deviceId" | "deviceToken">;

interface AppProps {
  credential: Credential;
  router: Router;
  /** Null where Telegram decides. */
  theme: Store<Theme> | null;
  onSignedOut(this: void): void;
}

export function App({ credential, router, theme, onSignedOut }: AppProps): JSX.Element {
  const redraw = useRedraw();
  const place = useStore(router);
  const [sheet, setSheet] = useState<"new" | "settings" | null>(null);
  const [toast, setToast] = useState<{ text: string } | null>(null);
  const [, setMinute] = useState(0);

  const { client, live, outbox } = useMemo(() => {
    const client = createClient({ url: location.origin, token: credential.deviceToken });
    const live = followSessions(client, {
      onChange() {
        outbox.advance();
        redraw();
      },
      onEvent(event) {
        if (event.type === "message.upsert" && event.data.actionId) outbox.accept(event.data.actionId);
      },
    });
    const outbox = createOutbox(client, live, createKeptStore<Outgoing[]>("outbox", []));
    return { client, live, outbox };
  }, []);
  const { connection } = live;
  const host = useLoad(() => (connection === "online" ? client.host() : null), [connection, sheet]).value;

  useEffect(() => {
    const listening = new AbortController();
    const wake = (): void => {
      if (!document.hidden) live.reconnect();
    };
    document.addEventListener("visibilitychange", wake, listening);
    addEventListener("online", wake, listening);
    addEventListener("offline", wake, listening);
    // Keeps "5m ago" true, and lets the outbox tell a quiet page from one that slept.
    const clock = setInterval(() => {
      setMinute(Date.now());
      outbox.advance();
    }, 60_000);
    return () => {
      listening.abort();
      clearInterval(clock);
      outbox.close();
      live.close();
    };
  }, []);
  useEffect(() => {
    if (connection === "unauthorized") onSignedOut();
  }, [connection]);
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  const asking = live.sessions.filter(({ openRequests }) => openRequests.length > 0).length;
  useEffect(() => void (document.title = asking > 0 ? `(${asking}) ccgram` : "ccgram"), [asking]);

  const services = useMemo(
    () => ({
      client,
      live,
      outbox,
      router,
      host,
      notify: (what: unknown) => setToast({ text: messageOf(what) }),
    }),
    [host],
  );
  const closeSheet = (): void => setSheet(null);
  return (
    <ServicesContext.Provider value={services}>
      {connection === "offline" && (
        <div class="offline" role="status">
          <Icon of={WifiOff} /> Offline. Reconnecting…
        </div>
      )}
      <div class="app" data-open={Boolean(place.session)}>
        <SessionList
          current={place.session}
          onNew={() => setSheet("new")}
          onSettings={() => setSheet("settings")}
        />
        <main>
          {place.session ? (
            <SessionScreen key={place.session} id={place.session} view={place.view} />
          ) : (
            <Empty icon={MessagesSquare} title="Pick a session">
              Read what it did, answer it, or open its terminal.
            </Empty>
          )}
        </main>
      </div>
      {sheet === "new" && <NewSession onClose={closeSheet} />}
      {sheet === "settings" && (
        <Settings
          deviceId={credential.deviceId}
          theme={theme}
          onSignedOut={onSignedOut}
          onClose={closeSheet}
        />
      )}
      <div class="toast" role="status">
        {toast?.text}
      </div>
    </ServicesContext.Provider>
  );
}
