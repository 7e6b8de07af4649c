// Starts the app. Each analysis has a page of its own, and the page with none is the home.
import { openAnalysis } from "#app/analysis/open.js";
import { openHome } from "#app/home/home.js";
import { analysisName } from "#app/server.js";

// A file that misses its target would replace the page, and all that was typed into it.
for (const type of ["dragover", "drop"])
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const zone = (document.querySelector("dialog[open]") ?? document).querySelector(".drop");
    if (type === "drop" && !zone?.contains(event.target)) zone?.ondrop(event);
  });
// A key that is held down must not press a button again and again.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("button, input"))
    event.preventDefault();
});

await (analysisName === null ? openHome() : openAnalysis());
