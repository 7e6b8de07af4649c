// Light or dark: the system's choice until the reader makes one, which is then remembered.
import { ifStorageWorks } from "#shell/memory.js";
import { byId } from "#ui/dom.js";

const STORED = "pubthemes:scheme";

export function setUpScheme() {
  const { style } = document.documentElement;
  style.colorScheme = ifStorageWorks(() => localStorage.getItem(STORED)) ?? "";
  byId("scheme").onclick = () => {
    const dark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
    ifStorageWorks(() => localStorage.setItem(STORED, style.colorScheme));
  };
}
