// The tabs and the search box.
import { changed, here, link } from "#shell/address.js";
import { setUpFilterMenu, showFilterMenu } from "#shell/filter-menu.js";
import { slot } from "#shell/slots.js";
import { views } from "#shell/views.js";
import { store } from "#store/store.js";
import { byId, fill, h } from "#ui/dom.js";

const box = byId("filters").elements.q;
let typedTo;

export function setUpToolbar(navigate) {
  box.oninput = () => {
    // One step back undoes a whole search, not its last letter.
    const replace = typedTo === location.hash;
    const done = navigate(changed({ q: box.value || null }), { replace });
    typedTo = location.hash;
    return done;
  };
  byId("filters").onsubmit = async (event) => {
    event.preventDefault();
    typedTo = null;
    if (!views.find(({ path }) => path === here().view)?.scope?.(here()))
      await navigate(link("papers"));
    else document.querySelector("#view .list")?.scrollIntoView({ block: "nearest" });
  };
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, select, textarea, dialog")) return;
    event.preventDefault();
    box.select();
  });
  setUpFilterMenu(navigate);
}

function showTabs(current) {
  const tabs = byId("tabs");
  const offered = views.filter(
    ({ tab, when, standalone }) => tab && (store.review || standalone) && (!when || when()),
  );
  const was = tabs.querySelector("[aria-current]")?.textContent;
  fill(
    tabs,
    offered.map(({ path, tab }) =>
      h("a", { href: link(path), "aria-current": path === current && "page" }, tab),
    ),
  );
  const now = tabs.querySelector("[aria-current]");
  if (now && now.textContent !== was) tabs.scrollLeft = now.offsetLeft - tabs.clientWidth / 3;
}

export function showToolbar(place, view, selection) {
  showTabs(view?.under?.() ?? place.view);
  fill(byId("tools"), slot("toolbar", { place }));
  byId("filters").hidden = !store.review || Boolean(view?.standalone);
  const typed = place.params.get("q") ?? "";
  if (box.value !== typed) box.value = typed;
  showFilterMenu(selection);
}
