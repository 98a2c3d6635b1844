import { ApiError, createClient } from "@ccgram/client";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useTask } from "../controls/loading.js";
import { Loading, Problem } from "../controls/states.js";
import { App, type Credential } from "../frame/app.js";
import type { Router } from "../frame/router.js";
import { createKeptStore, useStore, type Store } from "../frame/store.js";
import type { Theme } from "../frame/theme.js";
import type { Telegram } from "./telegram.js";

const SYSTEMS = ["iPhone", "iPad", "Android", "Mac", "Windows", "Linux"];
const BROWSERS = ["Firefox", "Edg", "Chrome", "Safari"];

function deviceName(): string {
  const find = (names: string[]): string | undefined =>
    names.find((name) => navigator.userAgent.includes(name));
  return `${find(BROWSERS)?.replace("Edg", "Edge") ?? "Browser"} on ${find(SYSTEMS) ?? "a device"}`;
}

/** From the link, the JSON line of `ccgram pair`, or the code alone. */
const codeIn = (text: string): string | undefined =>
  /(?:#pair=|"code":\s*"|^)([\w-]{32,128})(?![\w.-])/.exec(text.trim())?.[1];

interface GateProps {
  telegram: Telegram | null;
  router: Router;
  theme: Store<Theme>;
}

/** Gets this device a token, and shows the console while it is good. */
export function Gate({ telegram, router, theme }: GateProps): JSX.Element {
  const kept = useMemo(
    () => createKeptStore<Credential | null>("device", null, telegram ? "sessionStorage" : "localStorage"),
    [],
  );
  const credential = useStore(kept);
  const [arriving, setArriving] = useState(true);
  const [wasSignedOut, setWasSignedOut] = useState(false);
  const [link, setLink] = useState("");
  const task = useTask();

  async function pair(text: string): Promise<void> {
    const code = codeIn(text);
    if (!code) throw new Error("That is not a pairing link. It ends in #pair= and a code.");
    const { deviceId, deviceToken } = await createClient({ url: location.origin })
      .pair(code, deviceName())
      .catch((error: unknown) => {
        const isSpent = error instanceof ApiError && error.code === "unauthorized";
        throw isSpent ? new Error("That link has expired or was already used. Make a new one.") : error;
      });
    kept.set({ deviceId, deviceToken });
    setLink("");
  }

  async function arrive(): Promise<void> {
    const { hash } = location;
    if (telegram?.initData) {
      kept.set(null);
      kept.set(await createClient({ url: location.origin }).signIn(telegram.initData));
    } else if (hash.startsWith("#pair=")) {
      history.replaceState(null, "", location.pathname + location.search);
      await pair(hash);
    }
  }

  useLayoutEffect(() => {
    const enter = (): void => void task.run(arrive).then(() => setArriving(false));
    enter();
    addEventListener("hashchange", enter);
    return () => removeEventListener("hashchange", enter);
  }, []);

  if (arriving) return <Loading />;
  if (credential) {
    const signOut = (): void => {
      setWasSignedOut(true);
      if (kept.get()?.deviceToken === credential.deviceToken) kept.set(null);
    };
    return (
      <App
        key={credential.deviceToken}
        credential={credential}
        router={router}
        theme={telegram ? null : theme}
        onSignedOut={signOut}
      />
    );
  }
  return (
    <main class="welcome">
      <img src="/icon.svg" alt="" width="64" height="64" />
      <h1>{wasSignedOut ? "This device is signed out" : telegram ? "Not signed in" : "Pair this device"}</h1>
      {telegram ? (
        <p>Close this page and open it again with /dashboard. Only the bot's allowed users can sign in.</p>
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            void task.run(() => pair(link));
          }}
        >
          <p>Run this on the computer that your agents are on. Then scan its code, or paste its link here.</p>
          <pre class="plain">ccgram pair --url {location.origin}</pre>
          <input
            aria-label="Pairing link"
            placeholder="Paste the link"
            autocomplete="off"
            autocapitalize="off"
            value={link}
            onInput={(event) => setLink(event.currentTarget.value)}
          />
          <button class="button primary" disabled={task.busy || link.trim() === ""}>
            Pair
          </button>
        </form>
      )}
      <Problem text={task.error} />
    </main>
  );
}
