// Mounts the page in Streamlit, which calls this after every run, and may mount it anew after a
// reconnect.
import { Page } from "./page.js";

export function mount({ parentElement, data, setTriggerValue }) {
  const page = (window.ginlensPage ??= new Page());
  page.mostMegabytes = data.mostMegabytes;
  page.link.transmit = (request) => setTriggerValue("request", request);
  const app = parentElement.querySelector(".app");
  if (app && page.app !== app) page.attach(app);
  page.link.receive(data.response);
}
