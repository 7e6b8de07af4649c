// Renaming, merging, splitting, grouping, hiding and adding themes.
import { edit, editDialog, quietly, showSaved } from "#app/analysis/saving.js";
import { session } from "#app/analysis/session.js";
import { listIn } from "#app/inputs/steering.js";
import { about, ask } from "#app/server.js";
import { action, field, numberBox, numberIn, picker, textBox } from "#app/ui/controls.js";
import { formDialog } from "#app/ui/dialog.js";
import { showNotes } from "#app/ui/notices.js";
import { follow } from "#app/ui/progress.js";
import { freshLink } from "#shell/address.js";
import { addToSlot } from "#shell/slots.js";
import { store } from "#store/store.js";
import { dot, h } from "#ui/dom.js";
import { number } from "#ui/format.js";

export const partOption = ({ id, title, size, colour }) => ({
  value: id,
  text: `${id} ${title}`,
  label: [dot(colour), title, h("span.muted", ` ${id}`)],
  aside: number(size),
});

/** The one new theme, or the group of several, or else all the themes. */
export function whereMade([first, ...others]) {
  if (!first) return null;
  if (!others.length) return freshLink(`theme/${first.id}`);
  const together = others.every((theme) => theme.group === first.group);
  return freshLink(together ? `group/${first.group.id}` : "themes");
}

function rename(part) {
  const title = textBox({ value: part.title, required: true });
  editDialog({
    title: `Rename ${part.kind} ${part.id}`,
    fields: field("Title", title),
    verb: "Rename",
    command: () => ({ command: "Rename", id: part.id, title: title.value }),
  });
}

/** All the themes, with those related to this one first. */
export function nearestFirst(theme) {
  const near = [...theme.related.map((index) => store.themes[index]), ...theme.group.themes];
  return [...new Set([...near, ...store.themes])];
}

function merge(theme) {
  const others = nearestFirst(theme).filter((other) => other !== theme);
  const chosen = picker("Themes to merge into it", others.map(partOption), { several: true });
  const title = textBox({ placeholder: theme.title });
  editDialog({
    title: `Merge into ${theme.id} “${theme.title}”`,
    about: "The most closely related themes come first.",
    fields: [chosen.node, field("New title", title, "Leave it empty to keep the present one.")],
    verb: "Merge",
    command() {
      if (!chosen.picked().length) throw new Error("Tick at least one theme.");
      const ids = [theme.id, ...chosen.picked()];
      return { command: "MergeThemes", ids, title: title.value.trim() || null };
    },
  });
}

function split(theme) {
  const into = numberBox({ min: 2 });
  editDialog({
    title: `Split ${theme.id} “${theme.title}”`,
    about: "The theme is replaced by its parts, each with a title of its own.",
    fields: field("Number of parts", into, "Leave it empty to let the papers decide."),
    verb: "Split",
    command: () => ({ command: "Split", id: theme.id, into: numberIn(into) }),
    next: whereMade,
  });
}

function regroup(theme) {
  const fresh = { value: "new", text: "new", label: "A new group" };
  const others = store.groups.filter((group) => group !== theme.group).map(partOption);
  const chosen = picker("Group", [fresh, ...others]);
  const title = textBox();
  editDialog({
    title: `Put ${theme.id} “${theme.title}” in another group`,
    fields: [chosen.node, field("The group's title", title, "Leave it empty for the usual one.")],
    verb: "Regroup",
    command() {
      const [to] = chosen.picked();
      if (!to) throw new Error("Choose a group.");
      return { command: "Regroup", ids: [theme.id], to, title: title.value.trim() || null };
    },
  });
}

function seed() {
  const [title, terms] = [textBox({ required: true }), textBox()];
  editDialog({
    title: "Add a theme of your own",
    about:
      "It gathers the papers on your subject from the other themes, even those that use other words.",
    fields: [
      field("Title", title),
      field("Terms", terms, "A few words or phrases, with commas. Left empty, the title is used."),
    ],
    verb: "Add the theme",
    command: () => ({ command: "SeedTheme", title: title.value, terms: listIn(terms) }),
    next: whereMade,
  });
}

function retitle() {
  const url = textBox({ required: true, placeholder: "http://localhost:11434/v1" });
  const name = textBox({ required: true });
  formDialog({
    title: "Titles from your language model",
    about: `This sends ${about.sentToModel}, to the address below. Titles that you typed stay. The others are marked as written by a model, and Undo brings them back.`,
    fields: [
      field("Address", url, "Of a server that answers as OpenAI's does, such as Ollama."),
      field(
        "Model",
        name,
        "If it needs a key, set PUBTHEMES_LLM_KEY before you start pubthemes. That goes to the same address.",
      ),
    ],
    verb: "Send",
    async submit(close) {
      const model = { url: url.value, name: name.value.trim(), basedOn: session.state.revision };
      const task = await follow(await ask("retitle", model));
      showNotes();
      if (task) await quietly(showSaved(task.done, { close }));
    },
  });
}

const hide = (part) => edit({ command: "Hide", ids: [part.id] }, () => freshLink("themes"));
const HIDE = { title: "Leave it out of the report. The Themes tab can bring it back." };

export function addThemeControls() {
  addToSlot("theme", ({ theme }) => [
    action("button", "Rename…", () => rename(theme)),
    store.themes.length > 1 && action("button", "Merge…", () => merge(theme)),
    action("button", "Split…", () => split(theme)),
    store.themes.length > 1 && action("button", "Regroup…", () => regroup(theme)),
    action("button", "Hide", () => hide(theme), HIDE),
  ]);
  addToSlot("group", ({ group }) => [
    action("button", "Rename…", () => rename(group)),
    action("button", "Hide its themes", () => hide(group), HIDE),
  ]);
  addToSlot("hidden-theme", ({ theme }) =>
    action("button.plain", "Show again", () =>
      edit({ command: "Hide", ids: [theme.id], hidden: false }),
    ),
  );
  addToSlot("overview", () => [
    action("button.small", "Add a theme…", seed),
    action("button.small", "AI titles…", retitle),
  ]);
}
