// The one guard against a double tap, whose second half would act again, or land on whatever
// has appeared under the finger.
const QUICK = 520; // ms
const NEAR = 22; // px

export function guardAgainstDoubleTaps(app) {
  let last = { time: -QUICK };
  const guard = (event) => {
    const control = event.target.closest("button, g[data-action], label, summary, dialog");
    // A label passes its click on to its box, and the page clicks file inputs itself.
    if (!control || (event.target.matches("input") && last.control === control && event.timeStamp - last.time < 20)) return;
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, isKey: !event.detail, control };
    const isSameSpot = tap.isKey ? last.control === control : Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR;
    if (tap.time - last.time < QUICK && isSameSpot && !control.matches("[data-repeats]")) {
      event.preventDefault();
      event.stopPropagation();
    } else last = tap;
  };
  app.addEventListener("click", guard, { capture: true });
}
