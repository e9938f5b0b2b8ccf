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

/** Scrolls to the board and takes the focus along, or to the focus if it is there already. */
export function goToBoard() {
  const focused = byId("stage").querySelector(":focus");
  if (!focused) byId("verdict").focus({ preventScroll: true });
  (focused ?? byId("stage")).scrollIntoView({ block: "nearest" });
}

function showButton(button, shown) {
  if (!shown && button === document.activeElement) byId("verdict").focus({ preventScroll: true });
  button.hidden = !shown;
}
