// Keeps an entry in the browser's history for each chooser or inner page that is open, so that
// Back closes it instead of leaving the site.
const depthNow = () => history.state?.ginlensDepth ?? 0;

export class Back {
  #wanted = 0;
  #isRewinding = false;

  constructor(goBack) {
    window.addEventListener("popstate", () => {
      if (this.#isRewinding) this.#isRewinding = false;
      else for (; this.#wanted > depthNow(); this.#wanted--) goBack();
      this.keepTo(this.#wanted);
    });
  }

  keepTo(depth) {
    this.#wanted = depth;
    if (this.#isRewinding) return;
    while (depthNow() < depth) history.pushState({ ginlensDepth: depthNow() + 1 }, "");
    if (depthNow() > depth) {
      this.#isRewinding = true;
      history.go(depth - depthNow());
    }
  }
}
