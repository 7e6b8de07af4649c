// Handing a file to the browser.
import { store } from "#store/store.js";
import { h } from "#ui/dom.js";

/** A button that saves the Blob that `make` gives, under `name` with the format as its ending. */
export function downloadButton(name, format, make) {
  const label = format.toUpperCase();
  const onclick = async ({ target }) => {
    try {
      const href = URL.createObjectURL(await make());
      const words = name.match(/[\p{L}\p{N}]+/gu);
      h("a", { href, download: `${words.join("-").slice(0, 60)}.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      target.after(h("span.problem", { role: "alert" }, `Not downloaded. ${error.message}`));
    }
  };
  return h("button", { type: "button", onclick, "aria-label": `Download ${label}` }, `↓ ${label}`);
}

/** A file keeps the order of its list, but `everything` comes by id, as it does from the command. */
export function downloadButtons(name, papers, everything) {
  const ids = () => {
    const listed = papers.map((paper) => paper.id);
    return everything ? listed.sort() : listed;
  };
  return ["csv", "ris"].map((format) =>
    downloadButton(name, format, () => store.source.file(format, ids())),
  );
}
