// The editor's board in the page's address, for links, bookmarks and the other language.
//
// People pass such an address on, so a round's token moves from there into the tab's history.

const inAddress = (key) => new URLSearchParams(location.hash.slice(1)).get(key);

/** What follows `#board=`, or null. */
export const boardInAddress = () => inAddress("board");

/** The token of the round that the board is for, or null. */
export const roundInAddress = () => inAddress("round") ?? history.state?.round ?? null;

/** Whether the editor wrote this address itself. After Back, its board may be an old one. */
export const isOwnAddress = () => Boolean(history.state);

export function keepInAddress(board, danger, round) {
  const here = new URL(location);
  for (const url of [here, ...document.querySelectorAll(".other-language")]) {
    const query = new URLSearchParams(url.search);
    query.set("danger", danger);
    Object.assign(url, { search: `?${query}`, hash: board ? `board=${board}` : "" });
    // The other language then finds the board in the tab's storage.
    if (round && url !== here) url.hash = `round=${encodeURIComponent(round)}`;
  }
  try {
    history.replaceState({ round }, "", here);
  } catch {
    // Safari and Firefox refuse when it is called too often, as while Ctrl+Z is held down.
  }
}

/** Loads the page anew in the round's language, unless the visitor has chosen one. */
export function followLanguage(language) {
  if (new URLSearchParams(location.search).has("lang")) return;
  const link = document.querySelector(`.other-language[lang="${language}"]`);
  if (link) location.replace(link.href);
}
