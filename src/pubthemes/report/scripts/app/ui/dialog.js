// Dialogs. The browser keeps the focus inside one, and gives it back afterwards.
import { action, form, problemLine } from "#app/ui/controls.js";
import { h } from "#ui/dom.js";

export function showDialog(title, ...children) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", title), children);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** `submit` is given a function that closes the dialog. If it throws, the dialog says why. */
export function formDialog({ title, about, fields, verb, submit }) {
  const problem = problemLine();
  const close = () => dialog.close();
  const body = form(
    "form.stack",
    problem,
    () => submit(close),
    about && h("p.muted", about),
    fields,
    problem,
    h(
      "div.actions.ending",
      action("button", "Cancel", () => body.ariaBusy || close()),
      h("button.primary", verb),
    ),
  );
  const dialog = showDialog(title, body);
  // A change that has been sent cannot be called back, so Escape must not seem to do that.
  dialog.oncancel = (event) => event.target === dialog && body.ariaBusy && event.preventDefault();
  dialog.querySelector("input[type=text]:focus")?.select();
  return dialog;
}
