// The box below the editor's board.

const byId = (id) => document.getElementById(id);

/** Without `sentences` the last ones stay, so that the box does not jump at each tap. */
export function tell({ state, headline, sentences }) {
  const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
  byId("verdict").dataset.state = state;
  byId("headline").textContent = headline;
  if (!sentences) return;
  byId("sentences").replaceChildren(...sentences.map(item));
  showButton(byId("repair"), state === "invalid" || state === "unwinnable");
  showButton(byId("retry"), state === "error");
}

/** Says what happened, below the verdict. */
export function note(text = "") {
  byId("note").textContent = text;
}

/** Scrolls to the board and takes the focus along, unless it is there already. */
export function goToBoard() {
  if (byId("stage").contains(document.activeElement)) return;
  byId("verdict").focus({ preventScroll: true });
  byId("stage").scrollIntoView({ block: "nearest" });
}

function showButton(button, shown) {
  if (!shown && button === document.activeElement) byId("verdict").focus({ preventScroll: true });
  button.hidden = !shown;
}
