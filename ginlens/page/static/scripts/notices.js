// The messages that float over the page.
const UNREACHED = "Waiting for ginlens. Is it still running? Nothing that you entered is lost.";

// Without the selector, an iPhone draws a suit as an emoji.
export const withPlainSuits = (words) => words.replace(/[♣♦♥♠]/g, "$&\ufe0e");

export class Notices {
  constructor(app) {
    Object.assign(this, { app, box: app.querySelector(".notices") });
  }

  say(message, { isNews = false } = {}) {
    this.box.querySelector(".error").classList.toggle("news", isNews);
    this.box.querySelector(".error").hidden = !message;
    this.box.querySelector(".error span").textContent = withPlainSuits(message ?? "");
  }

  // `share` is how much is done, where that is known.
  busy(message, share = null) {
    this.box.querySelector(".busy").hidden = !message;
    const words = this.box.querySelector(".busy span");
    if (words.textContent !== (message ?? "")) words.textContent = message ?? ""; // spoken once
    Object.assign(this.box.querySelector(".busy progress"), { hidden: share === null, value: share ?? 0 });
    this.app.classList.toggle("is-busy", Boolean(message));
  }

  // What a host calls while a request takes its time. `words` say what Python is doing with it.
  reportOn(words = "Working on it…") {
    let sent = 1;
    const show = () => (sent < 1 ? this.busy("Sending…", sent) : this.busy(words));
    return {
      onProgress: (share) => {
        sent = share;
        show();
      },
      onContact: (isReached) => (isReached ? show() : this.busy(UNREACHED)),
    };
  }

  // An open dialog covers everything that is not inside it.
  keepOnTop() {
    const place = this.app.querySelector(".view dialog") ?? this.app;
    if (this.box.parentNode !== place) place.append(this.box);
  }
}
