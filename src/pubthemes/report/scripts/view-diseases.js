// The disease clusters, and the table of themes against diseases.
import { yearCard } from "./charts.js";
import { PAPER, clusters, facets, groups, leading, papers, themes, withId } from "./data.js";
import { card, counted, dot, empty, h, heading, number, shortList } from "./dom.js";
import { themeLink } from "./paper.js";
import { paperList } from "./paper-list.js";
import { facetCards } from "./profile.js";
import { changed, link } from "./route.js";
import { bySize, countYears } from "./selection.js";
import { themesCard } from "./view-papers.js";

const MOST_DISEASES = 20;
const FIRST_THEMES = 80;

export const hasDiseases = clusters.length || (themes.length && facets.disease.names.length);

export function clusterTiles(selection, shown = 60) {
  const listed = bySize(clusters, selection.clusterSize);
  if (!listed.length) return h("section.card", empty("No disease cluster has papers that match."));
  const most = selection.clusterSize(listed[0]);
  return shortList("div.tiles", listed, shown, (cluster) => {
    const size = selection.clusterSize(cluster);
    return h(
      "section.card.cluster",
      h("h2", h("a", { href: link(`cluster/${cluster.id}`) }, cluster.title)),
      h("p.hint", cluster.concepts.slice(0, 5).join(" · ")),
      h(
        "p.hint.size",
        h("span.bar", h("i", { style: `width:${(100 * size) / most}%` })),
        h("b", counted(size, "paper")),
      ),
    );
  });
}

/** The table's columns, and a function from a paper to the keys of the columns it counts in. */
function diseaseColumns(selection, byCluster) {
  if (byCluster) {
    const all = bySize(clusters, selection.clusterSize);
    return [
      all.map(({ id, index, title }) => ({ key: index, title, scope: { cluster: id } })),
      (row) => [papers.cluster[row]],
    ];
  }
  const all = leading(facets.disease, selection.rows);
  return [
    all.map(({ value, name }) => ({ key: value, title: name, scope: { disease: name } })),
    (row) => facets.disease.of[row],
  ];
}

function crossTable(selection, byCluster) {
  const [all, keysOf] = diseaseColumns(selection, byCluster);
  const shown = all.slice(0, MOST_DISEASES);
  const listed = groups.flatMap((group) => bySize(group.themes, selection.themeSize));
  if (!shown.length || !listed.length) return empty("No papers match.");
  const line = (theme) => {
    const rows = selection.ofTheme[theme.index];
    const counts = new Map();
    for (const key of rows.flatMap(keysOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    const cells = shown.map(({ key, title, scope }) => {
      const count = counts.get(key);
      const label = count && `${theme.title}, ${title}: ${counted(count, "paper")}`;
      return h(
        "td",
        count &&
          h(
            "a",
            {
              href: link("papers", { theme: theme.id, ...scope }),
              title: label,
              "aria-label": label,
              style: `--share:${(count / rows.length) ** 0.7}`,
            },
            number(count),
          ),
      );
    });
    return h(
      "tr",
      h("th", { scope: "row", title: theme.title }, dot(theme.colour), themeLink(theme)),
      cells,
    );
  };
  const [body, more] = shortList("tbody", listed, FIRST_THEMES, line);
  const head = h(
    "thead",
    h(
      "tr",
      h("td"),
      shown.map(({ title, scope }) =>
        h("th", { scope: "col" }, h("a", { href: link("papers", scope), title }, title)),
      ),
      h("td"),
    ),
  );
  return [
    h(
      "p.hint",
      `Each cell counts ${PAPER}s, and opens them. The stronger its colour, the larger its share of the theme.`,
      all.length > shown.length &&
        ` The ${shown.length} largest of ${counted(all.length, byCluster ? "cluster" : "disease")} are shown.`,
    ),
    h("div.scroller", h("table.cross", head, body)),
    more,
  ];
}

export function diseasesView({ selection, params }) {
  if (!hasDiseases) return null;
  const byCluster = clusters.length > 0 && params.get("by") !== "mention";
  const choice = (by, text, current) =>
    h("a.button", { href: changed({ by }), "aria-current": current }, text);
  return [
    heading(
      "Diseases",
      clusters.length
        ? `The papers fall into ${counted(clusters.length, "cluster")} by the diseases that their titles and abstracts name.`
        : "The diseases that the titles and abstracts name.",
    ),
    clusters.length && clusterTiles(selection, themes.length ? 8 : 60),
    themes.length &&
      h(
        "section.card.section",
        h(
          "header",
          h("h2", "Themes against diseases"),
          clusters.length &&
            h(
              "div.actions",
              choice("", "Clusters", byCluster),
              choice("mention", "Any mention", !byCluster),
            ),
        ),
        crossTable(selection, byCluster),
      ),
  ];
}

export function clusterView({ id, selection }) {
  const cluster = withId(clusters, id);
  if (!cluster) return null;
  const rows = selection.ofCluster[cluster.index];
  const scope = { cluster: cluster.id };
  return [
    heading(cluster.title, null, [
      h("a", { href: link(themes.length ? "diseases" : "") }, "Diseases"),
      ` / Cluster ${cluster.id}`,
    ]),
    h(
      "div.columns",
      h(
        "div.stack",
        cluster.concepts.length &&
          card(
            "Leading concepts",
            h(
              "ul.chips",
              cluster.concepts.map((name) => h("li", name)),
            ),
          ),
        paperList(rows, selection.parts, {
          name: `${cluster.id} ${cluster.title}`,
          total: selection.clusterSize(cluster),
        }),
      ),
      h(
        "aside.stack",
        themesCard(rows, scope),
        yearCard(countYears(rows)),
        facetCards(rows, scope),
      ),
    ),
  ];
}
