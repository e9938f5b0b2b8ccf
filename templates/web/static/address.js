// The editor's board in the page's address, for links, bookmarks and the other language.

/** What follows `#board=`, or null. */
export const boardInAddress = () => new URLSearchParams(location.hash.slice(1)).get("board");

/** Whether the editor wrote this address itself. After Back, its board may be an old one. */
export const isOwnAddress = () => history.state === "own";

export function keepInAddress(board, danger) {
  const here = new URL(location);
  for (const url of [here, ...document.querySelectorAll(".other-language")]) {
    const query = new URLSearchParams(url.search);
    query.set("danger", danger);
    Object.assign(url, { search: `?${query}`, hash: board ? `board=${board}` : "" });
  }
  try {
    history.replaceState("own", "", here);
  } catch {
    // Safari and Firefox refuse when it is called too often, as while Ctrl+Z is held down.
  }
}
