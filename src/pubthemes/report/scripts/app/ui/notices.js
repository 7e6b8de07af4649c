// The line at the foot of the screen that says what was saved, or what was not.
import { action } from "#app/ui/controls.js";
import { fill, h } from "#ui/dom.js";

const SHOWN_MS = 6000;
const region = h("div.notices", { "aria-live": "polite" });
document.body.append(region);
let timer;

export function clearNotice() {
  clearTimeout(timer);
  fill(region);
}

export function tell(text) {
  clearNotice();
  fill(region, h("p.notice", text));
  timer = setTimeout(clearNotice, SHOWN_MS);
}

/** It stays until it is dismissed, or a later change is saved. */
export function alarm(text) {
  clearNotice();
  const dismiss = action("button.plain", "Dismiss", clearNotice);
  fill(region, h("p.notice.failed", { role: "alert" }, h("span", text), dismiss));
}
