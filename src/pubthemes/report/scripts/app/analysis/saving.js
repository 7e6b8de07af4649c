// Sending a change. The page shows it only once the server says that it is on disk.
import { applyEarly } from "#app/analysis/early.js";
import { load, session, setSession } from "#app/analysis/session.js";
import { ask } from "#app/server.js";
import { formDialog } from "#app/ui/dialog.js";
import { alarm, clearNotice, tell } from "#app/ui/notices.js";
import { navigate, refresh } from "#shell/router.js";
import { store } from "#store/store.js";

const [MISTAKE, CONFLICT] = [400, 409];
const CHANGED =
  "The analysis was changed in another tab or by a command. This page has now caught up, so check it and try again.";

let previous = Promise.resolve();
let ownRevision;

/** The change is safe by now, so a failure to show it must not be told as a failure to save. */
export const quietly = (showing) => showing.catch((error) => setSession({ lost: error.message }));

async function send(command, basedOn) {
  try {
    const reply = await ask("edit", { command, basedOn });
    ownRevision = reply.state.revision;
    setSession({ state: reply.state, fault: "" });
    clearNotice();
    return reply.done;
  } catch (error) {
    if (error.status === CONFLICT) await quietly(load().then(refresh));
    const fault = `The change was not saved. ${error.status === CONFLICT ? CHANGED : error.message}`;
    if (error.status !== MISTAKE) setSession({ fault });
    throw new Error(fault);
  }
}

/**
 * Saves a command, and then awaits `show` with its description. The server refuses it unless the
 * analysis is as it was `seen`. One that is given while another is on its way follows that one.
 */
export function save(command, show, seen = session.state.revision) {
  const follows = session.saving > 0 && seen === session.state.revision;
  if (!session.saving) ownRevision = seen;
  setSession({ saving: session.saving + 1 });
  const run = async () => {
    try {
      await quietly(show(await send(command, follows ? ownRevision : seen)));
    } finally {
      setSession({ saving: session.saving - 1 });
    }
  };
  previous = previous.then(run, run);
  return previous;
}

/** `next` may give an address to go to, from the themes that the change made. */
export async function showSaved(done, { command, next, close }) {
  const before = new Set(store.themes.map((theme) => theme.id));
  const announce = () => tell(done ? `${done}.` : "That was so already.");
  const early = done && applyEarly(command);
  const loaded = load().finally(close);
  if (early) {
    close?.();
    announce();
  }
  await Promise.all([loaded, early && refresh()]);
  const address = next?.(store.themes.filter((theme) => !before.has(theme.id)));
  if (!early) announce();
  await (address ? navigate(address) : refresh());
}

/** For a button that needs no more from the user. */
export const edit = (command, next) =>
  save(command, (done) => showSaved(done, { command, next })).catch((error) =>
    alarm(error.message),
  );

/** A dialog whose `command()` is saved. What changes behind it is not taken as seen. */
export function editDialog({ command, next, ...shown }) {
  let seen = session.state.revision;
  const submit = (close) => {
    const given = command();
    const show = (done) => showSaved(done, { command: given, next, close });
    return save(given, show, seen).finally(() => {
      seen = session.state.revision;
    });
  };
  return formDialog({ ...shown, submit });
}
