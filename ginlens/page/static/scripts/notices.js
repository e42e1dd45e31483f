// The messages that float over the page.
// Without the selector, an iPhone draws a suit as an emoji.
export const withPlainSuits = (words) => words.replace(/[♣♦♥♠]/g, "$&\ufe0e");

export class Notices {
  constructor(app) {
    Object.assign(this, { app, box: app.querySelector(".notices") });
  }

  say(message) {
    this.box.querySelector(".error").hidden = !message;
    this.box.querySelector(".error span").textContent = withPlainSuits(message ?? "");
  }

  busy(message) {
    Object.assign(this.box.querySelector(".busy"), { hidden: !message, textContent: message ?? "" });
    this.app.classList.toggle("is-busy", Boolean(message));
  }

  // An open dialog covers everything that is not inside it.
  keepOnTop() {
    const place = this.app.querySelector(".view dialog") ?? this.app;
    if (this.box.parentNode !== place) place.append(this.box);
  }
}
