// What the address leaves unsaid: the scroll, the zoom and the opened lists of each step in history.

const STORED = `pubthemes:${location.pathname}`;
const MOST_STEPS = 50;

/** Storage may be forbidden, as in a mail program's preview. Then only a reload forgets. */
export function ifStorageWorks(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const steps = new Map(ifStorageWorks(() => JSON.parse(sessionStorage.getItem(STORED))));
let step = {};

export const recall = (key) => step[key];

export function remember(key, value) {
  step[key] = value;
}

/** Leaves one step for the browser's present one. Returns whether that has been seen before. */
export function enterStep() {
  step.scroll = scrollY;
  const seen = steps.has(history.state?.step);
  if (!seen) {
    history.replaceState({ step: Math.random() }, "");
    steps.set(history.state.step, {});
  }
  step = steps.get(history.state.step);
  return seen;
}

history.scrollRestoration = "manual";
addEventListener("pagehide", () => {
  step.scroll = scrollY;
  const recent = JSON.stringify([...steps].slice(-MOST_STEPS));
  ifStorageWorks(() => sessionStorage.setItem(STORED, recent));
});
