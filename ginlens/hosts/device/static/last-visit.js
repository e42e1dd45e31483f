// What the site must know before Python has started: the last screen, and whether a game is on.
import { shared } from "../../../page/static/scripts/storage.js";

const KEY = "ginlens-site";
const VERSION = 1;
const ABANDONED_AFTER = 12 * 60 * 60 * 1000; // or one hand, once looked at, would stop all updates

function read() {
  try {
    const visit = JSON.parse(localStorage.getItem(KEY));
    return visit.version === VERSION ? visit : {};
  } catch {
    return {};
  }
}

export const isMidGame = () => Date.now() - (read().playedAt ?? 0) < ABANDONED_AFTER;

export const lastScreen = (release) => (read().release === release && read().html) || null;

export function noteVisit({ html, changes, is_mid_game }, release) {
  if (!html) return;
  const isPlayed = Object.keys(changes.shared).length > 0;
  const playedAt = is_mid_game ? (!isPlayed && read().playedAt) || Date.now() : 0;
  const visit = { version: VERSION, release, playedAt, html: is_mid_game && shared.isSaved ? html : null };
  try {
    localStorage.setItem(KEY, JSON.stringify(visit));
  } catch {
    // The game itself comes first, and the page warns if that cannot be saved.
  }
}
