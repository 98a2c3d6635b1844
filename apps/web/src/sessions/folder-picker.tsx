import { CornerLeftUp, Folder, FolderGit2, type IconNode } from "lucide";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../controls/icon.js";
import { useLoad } from "../controls/loading.js";
import { Sheet } from "../controls/sheet.js";
import { Problem } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { shortPath } from "../text/format.js";

interface FolderPickerProps {
  start: string | undefined;
  onPick(this: void, path: string): void;
  onClose(this: void): void;
}

export function FolderPicker({ start, onPick, onClose }: FolderPickerProps): JSX.Element {
  const { client, host } = useServices();
  const [path, setPath] = useState(start);
  const [query, setQuery] = useState("");
  const wanted = query.trim();
  const { value: listing, error } = useLoad(() => client.folders(path), [path]);
  const found = useLoad(async () => (wanted ? client.projects(wanted) : undefined), [wanted], 200);
  const row = (icon: IconNode, label: string, onClick: () => void): JSX.Element => (
    <button key={label} class="row" onClick={onClick}>
      <Icon of={icon} />
      <span class="clip">{label}</span>
    </button>
  );
  const use = listing && !wanted && (
    <button class="button primary" onClick={() => onPick(listing.path)}>
      <span class="clip">
        Use {listing.path === host?.home ? "the home folder" : shortPath(listing.path, host?.home)}
      </span>
    </button>
  );
  return (
    <Sheet title="Choose a folder" onClose={onClose} footer={use}>
      <input
        type="search"
        aria-label="Find a project"
        placeholder="Find a project, or type a path"
        autocapitalize="off"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <Problem text={wanted ? found.error : error} />
      <div class="rows tall">
        {wanted ? (
          <>
            {found.value?.map((each) => row(FolderGit2, shortPath(each, host?.home), () => onPick(each)))}
            {found.value?.length === 0 && <p class="hint">No folder matches.</p>}
          </>
        ) : (
          <>
            {listing?.parent && row(CornerLeftUp, "Up one level", () => setPath(listing.parent!))}
            {listing?.folders.map((each) =>
              row(each.badges.includes(".git") ? FolderGit2 : Folder, each.name, () => setPath(each.path)),
            )}
            {listing?.truncated && <p class="hint">There are more. Type a path to reach them.</p>}
          </>
        )}
      </div>
    </Sheet>
  );
}
