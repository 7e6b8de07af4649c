// The search box, the filters and the colour scheme.
import { PAPER, data, facets, leading } from "./data.js";
import { byId, counted, fill, h, number } from "./dom.js";
import { FILTERS, NO_FILTERS, changed, here, link } from "./route.js";

const controls = byId("filters").elements;

function offer(select, values, none, prefix = "") {
  select.append(new Option(none, ""), ...values.map((value) => new Option(prefix + value, value)));
  select.hidden = !values.length;
}

export function setUpToolbar(show) {
  const years = data.years.length > 1 ? data.years : [];
  offer(controls.from, years.slice(1), `From ${years[0]}`, "From ");
  offer(controls.to, years.toReversed().slice(1), `To ${years.at(-1)}`, "To ");
  offer(
    controls.type,
    leading(facets.type, data.order).map((type) => type.name),
    "Any type",
  );

  byId("filters").oninput = ({ target }) => {
    // One step back undoes a whole search, not its last letter.
    const typing = target === controls.q && here().params.has("q");
    history[typing ? "replaceState" : "pushState"](
      history.state,
      "",
      changed({ [target.name]: target.value }),
    );
    show();
  };
  byId("filters").onsubmit = (event) => event.preventDefault();
  controls.q.onkeydown = ({ key }) => {
    if (key === "Enter") location.hash = link("papers");
  };
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    controls.q.select();
  });
  byId("scheme").onclick = () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  };
}

/** Sets the controls to what the address says, and tells how many papers they leave. */
export function showFilters({ view, params }, selection) {
  const values = FILTERS.map((name) => params.get(name) ?? "");
  FILTERS.forEach(
    (name, at) => controls[name].value === values[at] || (controls[name].value = values[at]),
  );
  const [q, from, to, type] = values;
  const terms = [q && `“${q}”`, from && `from ${from}`, to && `to ${to}`, type].filter(Boolean);
  fill(
    byId("selection"),
    selection.filtered &&
      view !== "methods" && [
        h("b", number(selection.rows.length)),
        ` of ${counted(data.order.length, PAPER)} match: ${terms.join(", ")}`,
        view !== "papers" && h("a", { href: link("papers") }, "List them"),
        h("a", { href: changed(NO_FILTERS) }, "Clear"),
      ],
  );
}
