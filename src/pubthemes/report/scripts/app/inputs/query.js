// A PubMed query, with how PubMed reads it and how many hits it has.
import { ask } from "#app/server.js";
import { action, field, numberBox, numberIn, waiting } from "#app/ui/controls.js";
import { fill, h } from "#ui/dom.js";
import { counted, number } from "#ui/format.js";

export function limitField(box, earlier) {
  const otherwise = earlier ? `${number(earlier)}, as before` : "every hit";
  return field("Take only the best matches", box, `How many. Left empty, it takes ${otherwise}.`);
}

export function queryInput(changed) {
  let countedText = "";
  const text = () => box.value.trim();
  const found = h("div.hits", { role: "status" });
  const limit = numberBox({ name: "limit", min: 1 });
  const limiting = h("div", { hidden: true }, limitField(limit));
  const oninput = () => {
    countedText = "";
    fill(found);
    changed();
  };
  const placeholder = "cystic fibrosis AND 2020:2024[dp]";
  const box = h("textarea", { name: "query", rows: 2, placeholder, spellcheck: "false", oninput });

  async function count() {
    const query = text();
    fill(found, waiting("Asking PubMed…"));
    try {
      const { hits, translation, repairs, mostHits } = await ask("hits", { query });
      if (query !== text()) return;
      countedText = query;
      limiting.hidden = false;
      fill(
        found,
        h(
          "p",
          h("b", counted(hits, "hit")),
          hits && ". If that is right, press “Find the themes”.",
        ),
        translation && h("p.hint", "Searched as: ", h("code", translation)),
        repairs.map((repair) => h("p.caveat", repair)),
        hits > mostHits &&
          h("p.caveat", `With more than ${number(mostHits)}, narrow it or say how many to take.`),
      );
    } catch (error) {
      if (query === text()) fill(found, h("p.problem", error.message));
    }
    found.scrollIntoView({ block: "nearest" });
  }

  return {
    node: h(
      "div.stack",
      field("Query", box, "As you would type it in PubMed. It can be run again later."),
      h("div.actions", action("button", "Count the hits", count)),
      found,
      limiting,
    ),
    text,
    count,
    isCounted: () => countedText === text(),
    value: () => (text() ? { query: text(), limit: numberIn(limit) } : {}),
  };
}
