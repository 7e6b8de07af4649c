// The few settings of a new analysis.
import { field, numberBox, numberIn } from "#app/ui/controls.js";
import { choice, h } from "#ui/dom.js";

const EXACT = "exact";
const DETAILS = [
  ["0.5", "Fewer, broader themes"],
  ["1", "As many as the papers suggest"],
  ["2", "More, finer themes"],
  [EXACT, "A number that I choose"],
];

export const listIn = (box, between = /[,;\n]/) =>
  box.value
    .split(between)
    .map((part) => part.trim())
    .filter(Boolean);

export function steeringInput() {
  const themes = numberBox({ name: "themes", min: 2, max: 1000, required: true, disabled: true });
  const exact = h("div", { hidden: true }, field("Number of themes", themes, "Met to within one."));
  const detail = choice({ name: "detail" }, DETAILS, "1", (value) => {
    exact.hidden = value !== EXACT;
    themes.disabled = exact.hidden;
  });
  const stopWords = h("textarea", { name: "stop-words", rows: 1 });
  const placeholder = "Pregnancy: pregnant, fetal, maternal";
  const seeds = h("textarea", { name: "seeds", rows: 2, placeholder });
  return {
    node: [
      h("div.fields", field("How many themes", detail), exact),
      h(
        "details",
        h("summary", "Steer the themes"),
        h(
          "div.stack",
          field(
            "Themes of your own",
            seeds,
            "One on each line: a title, a colon and a few terms. The other papers are themed freely.",
          ),
          field(
            "Words to leave out",
            stopWords,
            "Words or phrases, with commas between them. No term or title will have them.",
          ),
        ),
      ),
    ],
    value: () => ({
      ...(exact.hidden ? { detail: Number(detail.value) } : { nThemes: numberIn(themes) }),
      stopWords: listIn(stopWords),
      seedThemes: listIn(seeds, "\n"),
    }),
  };
}
