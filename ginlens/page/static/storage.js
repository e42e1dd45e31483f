// The tab's own copy of the state survives a reload. The browser's copy lets a new tab carry on.
const STORAGE_KEY = "ginlens";
const CARRIED = "#carry=";

function storedState(storage) {
  try {
    return JSON.parse(window[storage].getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

function storeState(state) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(STORAGE_KEY, JSON.stringify(state));
  } catch {
    // Without storage the page still works; only a reload forgets the hand.
  }
}

// The secure page has storage of its own, so the link to it carries the hand and the rules.
function linkEnding({ version, view, rules, big_gin, first_upcard, hand, facts }) {
  const carried = { version, view, rules, big_gin, first_upcard, hand, facts };
  return location.search + CARRIED + encodeURIComponent(JSON.stringify(carried));
}

// The state to start from, and the action that opens it.
function openingState() {
  const [own, shared] = [storedState("sessionStorage"), storedState("localStorage")];
  if (location.hash.startsWith(CARRIED)) {
    const carried = location.hash.slice(CARRIED.length);
    history.replaceState(null, "", location.pathname + location.search);
    try {
      return [{ ...(own ?? shared), ...JSON.parse(decodeURIComponent(carried)) }, "show"];
    } catch {
      // A link that was cut short opens the page as it was left.
    }
  }
  return own ? [own, "show"] : [shared, "resume"];
}
