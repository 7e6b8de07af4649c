// A theme's query for PubMed.
import { copyButton, h, outside } from "#ui/dom.js";
import { percent } from "#ui/format.js";

export function queryCard({ text, precision, recall, scope }) {
  const code = h(
    "code",
    text.split(/("[^"]{1,30}"\[[\w:~]+\]\)*)/).map((part, at) => (at % 2 ? h("span", part) : part)),
  );
  const url = `https://pubmed.ncbi.nlm.nih.gov/?${new URLSearchParams({ term: text })}`;
  return h(
    "section.card.query",
    h(
      "header",
      h("h2", "PubMed query"),
      h("div.actions", copyButton(code), outside("a.button", url, "Open in PubMed")),
    ),
    code,
    h(
      "p.hint",
      h("b", `Precision ${percent(precision)}, recall ${percent(recall)}`),
      " on the loaded papers. In all of PubMed they will differ.",
      scope
        ? " Its first bracket keeps it within the subject of the whole set."
        : " Join it by AND to your own search, to keep it within your subject.",
    ),
  );
}
