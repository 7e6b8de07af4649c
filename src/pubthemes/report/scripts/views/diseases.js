// The disease clusters, and one of them.
import { paperList } from "#papers/list.js";
import { facetCards, themesCard } from "#papers/profile.js";
import { yearCard } from "#papers/years.js";
import { link, partLink } from "#shell/address.js";
import { bySize } from "#store/selection.js";
import { partWith, store } from "#store/store.js";
import { bar } from "#ui/charts.js";
import { card, count, empty, h, heading } from "#ui/dom.js";
import { counted } from "#ui/format.js";
import { shortList } from "#ui/lists.js";

export function clusterTiles(selection, shown) {
  const listed = bySize(store.clusters, selection.size);
  if (!listed.length) return h("section.card", empty("No disease cluster has papers that match."));
  const most = selection.size(listed[0]);
  return shortList("clusters", "div.tiles", listed, shown, (cluster) => {
    const size = selection.size(cluster);
    return h(
      "a.card.cluster",
      { href: partLink(cluster) },
      h("h2", cluster.title),
      h("p.hint", cluster.concepts.slice(0, 5).join(" · ")),
      h("p.hint.size", bar(size / most), h("b", count(size, "paper"))),
    );
  });
}

export function diseasesView({ selection }) {
  const clusters = counted(store.clusters.length, "cluster");
  return (
    store.clusters.length && [
      heading(
        "Diseases",
        `The papers fall into ${clusters} by the diseases that their titles and abstracts name.`,
      ),
      clusterTiles(selection, 60),
    ]
  );
}

export function clusterView({ id, selection }) {
  const cluster = partWith("cluster", id);
  if (!cluster) return null;
  const concepts = cluster.concepts.map((name) => h("li", name));
  return [
    heading(cluster.title, null, [
      h("a", { href: link(store.themes.length ? "diseases" : "") }, "Diseases"),
      ` / Cluster ${cluster.id}`,
    ]),
    h(
      "div.columns",
      h(
        "div.stack",
        concepts.length && card("Leading concepts", h("ul.chips", concepts)),
        paperList(selection, { name: `${id} ${cluster.title}`, total: selection.size(cluster) }),
      ),
      h(
        "aside.stack",
        themesCard(selection),
        yearCard(selection.listed, selection.scope),
        facetCards(selection),
      ),
    ),
  ];
}
