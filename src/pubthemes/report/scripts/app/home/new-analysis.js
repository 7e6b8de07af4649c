// The form for a new analysis. It is made once, so that nothing entered is lost by looking away.
import { fileInput } from "#app/inputs/files.js";
import { queryInput } from "#app/inputs/query.js";
import { steeringInput } from "#app/inputs/steering.js";
import { analysisLink, ask } from "#app/server.js";
import { field, form, problemLine, textBox } from "#app/ui/controls.js";
import { follow } from "#app/ui/progress.js";
import { card, h, heading } from "#ui/dom.js";

const LONGEST_SUGGESTION = 40;

/** A name for a folder, from any words, that none of `analyses` has. */
export function freeName(words, analyses) {
  const plain = words.replace(/\[[^\]]*\]/g, " ").match(/[\p{L}\p{N}]+/gu) ?? ["review"];
  const stem = plain.join("-").toLowerCase().slice(0, LONGEST_SUGGESTION).replace(/-$/, "");
  const taken = new Set(analyses.map(({ name }) => name.toLowerCase()));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return name;
}

export async function openWhenDone(started) {
  const task = await follow(started);
  if (task?.analysis) location.assign(analysisLink(task.analysis));
}

export const analyse = async (request) => openWhenDone(await ask("analyze", request));

export const nameField = (box) =>
  field("Name", box, "The results are saved in a new folder of this name.");

export function newAnalysisView(analyses) {
  const name = textBox({ name: "name", maxlength: 80 });
  const suggest = () => {
    const words = query.text() || files.names()[0]?.replace(/(\.\w+)+$/, "") || "";
    name.placeholder = freeName(words, analyses);
  };
  const [files, query, steering] = [fileInput(suggest), queryInput(suggest), steeringInput()];
  const problem = problemLine();
  const submit = async () => {
    const inputs = await files.value();
    if (!inputs.files.length && !query.text()) throw new Error("Add a file, or type a query.");
    if (!query.isCounted()) return query.count();
    await analyse({
      name: name.value.trim() || name.placeholder,
      inputs: { ...inputs, ...query.value() },
      steering: steering.value(),
    });
  };
  const body = form(
    "form.stack",
    problem,
    submit,
    card("Export files", files.node),
    card("Or a PubMed query, or both", query.node),
    card("Settings", h("div.stack", nameField(name), steering.node)),
    problem,
    h("div.actions", h("button.primary.large", "Find the themes")),
  );
  suggest();
  const about = "Records that come from more than one source are merged, and counted for PRISMA.";
  return () => h("div.narrow", heading("New analysis", about), body);
}
