import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { useServices } from "../frame/context.js";
import { shortPath } from "./format.js";

/** The folder of the session on screen. */
export const FolderContext = createContext("");

/** A path as short as it can be without doubt: from the session's folder, or else from home. */
export function Path({ of }: { of: string }): JSX.Element {
  const folder = useContext(FolderContext);
  const { host } = useServices();
  return (
    <>{folder && of.startsWith(`${folder}/`) ? of.slice(folder.length + 1) : shortPath(of, host?.home)}</>
  );
}
