import { watchCards } from "./motion.js";

// Replaces a view's HTML, and keeps what the player had typed, opened, scrolled to or focused.
export function redraw(view, html, fieldsToClear) {
  const all = (selector) => [...view.querySelectorAll(selector)];
  const isTouched = (field) =>
    field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const isKept = (field) => field.type === "select-one" || (isTouched(field) && !fieldsToClear.includes(field.id));
  const typed = all("form [id]").filter(isKept);
  const folds = all("details[id]").filter((fold) => fold.open !== (fold.dataset.wasOpen === "true") || fold.dataset.isChosen);
  const focused = view.getRootNode().activeElement;
  const chooserScroll = view.querySelector("dialog")?.scrollTop;
  const slideCards = watchCards(view);
  view.innerHTML = html;
  slideCards();
  for (const { id, value, checked } of typed) Object.assign(view.querySelector(`#${id}`) ?? {}, { value, checked });
  for (const fold of all("details[id]")) {
    const chosen = folds.find(({ id }) => id === fold.id);
    Object.assign(fold.dataset, { wasOpen: fold.open }, chosen && { isChosen: true });
    if (chosen) fold.open = chosen.open;
  }
  const chooser = view.querySelector("dialog");
  if (chooser) {
    chooser.showModal();
    chooser.scrollTop = chooserScroll ?? 0;
  }
  if (focused && !focused.isConnected) refocus(view, focused, fieldsToClear);
}

function refocus(view, old, fieldsToClear) {
  const twin = [...view.querySelectorAll(":is(button, select, input):enabled")].find(
    (other) =>
      (old.id && other.id === old.id && other.type === "button") ||
      (other.id === old.id &&
        other.dataset.action === old.dataset.action &&
        other.dataset.value === old.dataset.value &&
        other.className === old.className &&
        !fieldsToClear.includes(other.id)),
  );
  const next = ["[data-focus]", ".step .primary", ".step button", "[data-reveal] .primary", ".felt [aria-pressed]", ".content .button:enabled"];
  const target = twin ?? next.map((selector) => view.querySelector(selector)).find(Boolean);
  target?.focus({ preventScroll: true });
}

// The element's words, with each card under the name that a screen reader can say.
export function announcement(element) {
  const copy = element?.cloneNode(true);
  for (const card of copy?.querySelectorAll("[aria-label]") ?? []) card.textContent = card.getAttribute("aria-label");
  return copy?.textContent ?? "";
}
