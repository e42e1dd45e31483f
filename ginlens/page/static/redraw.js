// Replaces a view's HTML, and keeps what the player had typed, opened, scrolled to or focused.
function redraw(view, html, fieldsToClear) {
  const all = (selector) => [...view.querySelectorAll(selector)];
  const typed = all("form [id]").filter(({ id, type }) => type === "select-one" || !fieldsToClear.includes(id));
  const folds = all("details[id]");
  const focused = view.getRootNode().activeElement;
  const sheetScroll = view.querySelector("dialog")?.scrollTop;
  view.innerHTML = html;
  for (const { id, value } of typed) Object.assign(view.querySelector(`#${id}`) ?? {}, { value });
  for (const { id, open } of folds) Object.assign(view.querySelector(`#${id}`) ?? {}, { open });
  const sheet = view.querySelector("dialog");
  if (sheet) {
    sheet.showModal();
    sheet.scrollTop = sheetScroll ?? 0;
  }
  if (focused && !focused.isConnected) refocus(view, focused, fieldsToClear);
}

function refocus(view, old, fieldsToClear) {
  const twin = [...view.querySelectorAll(":is(button, select, input):enabled")].find(
    (other) =>
      other.id === old.id &&
      other.dataset.action === old.dataset.action &&
      other.dataset.value === old.dataset.value &&
      other.className === old.className &&
      !fieldsToClear.includes(other.id),
  );
  const next = ["[data-reveal] .primary", ".felt [aria-pressed]", ".piles :enabled", ".content .button:enabled"];
  const target = twin ?? next.map((selector) => view.querySelector(selector)).find(Boolean);
  target?.focus({ preventScroll: true });
}

// The element's words, with each card under the name that a screen reader can say.
function announcement(element) {
  const copy = element?.cloneNode(true);
  for (const card of copy?.querySelectorAll("[aria-label]") ?? []) card.textContent = card.getAttribute("aria-label");
  return copy?.textContent ?? "";
}
