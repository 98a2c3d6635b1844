import { MonitorSmartphone } from "lucide";
import type { JSX } from "preact";
import { Icon } from "../controls/icon.js";
import { useLoad, useTask } from "../controls/loading.js";
import { Segments } from "../controls/segments.js";
import { Sheet } from "../controls/sheet.js";
import { Problem } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { useStore, type Store } from "../frame/store.js";
import type { Theme } from "../frame/theme.js";
import { ago } from "../text/format.js";

function Appearance({ theme }: { theme: Store<Theme> }): JSX.Element {
  return (
    <>
      <h3>Appearance</h3>
      <Segments
        label="Appearance"
        options={{ system: "System", light: "Light", dark: "Dark" }}
        value={useStore(theme)}
        onChange={(next) => theme.set(next)}
      />
    </>
  );
}

interface SettingsProps {
  deviceId: string;
  theme: Store<Theme> | null;
  onSignedOut(this: void): void;
  onClose(this: void): void;
}

export function Settings({ deviceId, theme, onSignedOut, onClose }: SettingsProps): JSX.Element {
  const { client, host } = useServices();
  const devices = useLoad(() => client.devices(), []);
  const task = useTask();
  async function revoke(id: string): Promise<void> {
    await client.revoke(id);
    if (id === deviceId) onSignedOut();
    else devices.reload();
  }
  return (
    <Sheet title="Settings" onClose={onClose}>
      {theme && <Appearance theme={theme} />}
      <h3>Devices</h3>
      <ul class="rows">
        {devices.value?.map(({ id, name, createdAt }) => (
          <li key={id} class="row">
            <Icon of={MonitorSmartphone} />
            <span class="lines">
              <span>{name}</span>
              <small>{id === deviceId ? "This device" : `Added ${ago(createdAt * 1000)}`}</small>
            </span>
            <button
              class="button small danger"
              disabled={task.busy}
              onClick={() => task.run(() => revoke(id))}
            >
              {id === deviceId ? "Sign out" : "Revoke"}
            </button>
          </li>
        ))}
      </ul>
      <Problem text={task.error ?? devices.error} />
      {host && (
        <p class="hint">
          Connected to {host.name}, with {host.backend.name}. Add a device with <code>ccgram pair</code>.
        </p>
      )}
    </Sheet>
  );
}
