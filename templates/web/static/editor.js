// The board editor. It only moves marks about; whatever it says of a board comes from the server.

import { boardInAddress, isOwnAddress, keepInAddress } from "./address.js";
import { ask } from "./asking.js";
import { offer } from "./copy.js";
import { Drawing, isBoard, isInWindowName } from "./drawing.js";
import { Grid } from "./grid.js";
import { goToBoard, note, tell } from "./verdict.js";

const STOPS = [..."S12345Z"];
const BLANK = Array(11).fill("_".repeat(25)).join("/");
const RETRY_MS = 3000;

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const [words, zones] = [form.dataset.words, form.dataset.zones].map((json) => JSON.parse(json));
const { tool, danger, difficulty, paste: pasteBox } = form.elements;
const grid = new Grid(byId("grid"), words, put);
const drawing = new Drawing();

const CHECKING = { state: "checking", headline: words.editor_checking };
const OFFLINE = {
  state: "offline",
  headline: words.editor_offline,
  sentences: [words.editor_retrying],
};

let verdict = null; // The server's answer about the board as it stands.
let retry;

const rows = () => (drawing.board ?? BLANK).split("/");
const nextTool = () => STOPS.find((stop) => !rows().join("").includes(stop)) ?? "x";

function show(answer) {
  grid.draw(rows(), zones[danger.value], answer);
  tell(answer);
  offer(answer.posts, answer.warning);
  keepInAddress(drawing.board, danger.value);
  // Unlike `disabled`, this leaves the focus on the button.
  byId("undo").ariaDisabled = !drawing.earlier.length;
  byId("redo").ariaDisabled = !drawing.later.length;
  byId("not-kept").hidden = !drawing.atRisk;
}

// Asking the server

function consult(topic, facts) {
  clearTimeout(retry);
  return ask(topic, { danger: danger.value, ...facts });
}

async function check(again = false) {
  verdict = null;
  if (!again) show(CHECKING);
  const answer = await consult("check", { rows: rows() });
  if (!answer) return;
  if (answer.away) {
    retry = setTimeout(() => check(true), RETRY_MS);
    if (!again) show(OFFLINE);
  } else {
    verdict = answer.error ? { state: "error", headline: answer.error, sentences: [] } : answer;
    show(verdict);
    if (again) note(); // It may say that the server is away.
  }
}

/** Asks for a new, repaired or pasted board. If none comes, the board and its verdict stay. */
async function fetchBoard(topic, facts) {
  if (topic !== "paste") pasteBox.value = "";
  note();
  show(CHECKING);
  const answer = await consult(topic, facts);
  if (!answer) return;
  note(answer.away ? words.editor_offline : (answer.error ?? answer.note));
  if (answer.rows) {
    drawing.change(answer.rows.join("/"));
    verdict = answer;
    tool.value = nextTool();
  }
  if (verdict) show(verdict);
  else check();
}

// Editing

/** The pasted text goes, as a key pressed in it would bring its board back. */
function edited() {
  pasteBox.value = "";
  note();
  check();
}

/** A stop moves from where it stood, and so does a row's cat. A second tap takes a mark away. */
function put(row, column, typed) {
  let mark = typed ?? tool.value;
  if (!typed && rows()[row - 1][column - 1] === mark) mark = "_";
  const wasMissing = STOPS.includes(mark) && !rows().join("").includes(mark);
  const lifted = rows().map((marks, r) =>
    mark !== "x" || r === row - 1 ? marks.replaceAll(mark, "_") : marks,
  );
  const marks = lifted[row - 1];
  lifted[row - 1] = marks.slice(0, column - 1) + mark + marks.slice(column);
  drawing.change(lifted.join("/"));
  if (wasMissing && !typed) tool.value = nextTool();
  edited();
}

function clear() {
  drawing.change(BLANK);
  tool.value = nextTool();
  edited();
}

function undo() {
  if (drawing.undo()) edited();
}

function redo() {
  if (drawing.redo()) edited();
}

function makeNew() {
  fetchBoard("new", { difficulty: difficulty.value });
}

function readPasteBox() {
  fetchBoard("paste", { text: pasteBox.value });
}

/** The text takes the place of what was pasted before. */
function paste(event, text) {
  event.preventDefault();
  pasteBox.value = text;
  readPasteBox();
  goToBoard();
}

/** Shows the board of a link or of another tab, if one is given, on top of the undo history. */
function open(given) {
  const before = drawing.board;
  if (isBoard(given)) drawing.change(given);
  tool.value = nextTool();
  if (drawing.board || given) edited();
  else makeNew();
  if (given && !isBoard(given)) note(words.editor_broken_link);
  else if (before && before !== drawing.board) note(words.editor_replaced);
}

function begin() {
  const hadOwn = drawing.restore();
  open(hadOwn && isOwnAddress() ? null : (boardInAddress() ?? drawing.boardOfOtherTab()));
}

// Events

const onClick = (id, listener) => byId(id).addEventListener("click", listener);
onClick("undo", undo);
onClick("redo", redo);
onClick("clear", clear);
onClick("retry", () => check());
onClick("new", () => {
  makeNew();
  goToBoard();
});
onClick("repair", async () => {
  await fetchBoard("repair", { rows: rows() });
  if (byId("verdict").matches(":focus-within")) grid.reveal(".changed");
});
onClick("zoom", () => {
  byId("zoom").ariaPressed = byId("zoom").ariaPressed === "false";
  byId("stage").scrollIntoView({ block: "nearest" });
  grid.reveal("[tabindex='0']");
});
form.addEventListener("change", ({ target }) => {
  if (target === danger) check();
  if (target.name === "markup") offer(verdict?.posts, verdict?.warning);
});
form.addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("paste", (event) => paste(event, event.clipboardData.getData("text")));
pasteBox.addEventListener("beforeinput", (event) => {
  // Dropped text and the clipboard of Android's keyboard come without a paste event.
  if (event.data?.trim().includes("\n")) paste(event, event.data);
});
pasteBox.addEventListener("input", () => (pasteBox.value.trim() ? readPasteBox() : edited()));

document.addEventListener("keydown", (event) => {
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  const inText = event.target === pasteBox && pasteBox.value;
  if (!action || inText || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  goToBoard();
  action();
});

new ResizeObserver(() => {
  form.style.setProperty("--verdict-height", `${byId("verdict").offsetHeight}px`);
  grid.revealFocus();
}).observe(byId("verdict"));

// A link to a board on this very page; then the skip link and Back, which leave the board alone.
addEventListener("popstate", () => !isOwnAddress() && boardInAddress() && open(boardInAddress()));
addEventListener("hashchange", () => keepInAddress(drawing.board, danger.value));

function askBeforeLeaving(event) {
  if (drawing.atRisk && drawing.earlier.length) event.preventDefault();
}
addEventListener("beforeunload", askBeforeLeaving);

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  if (!isInWindowName) return begin();
  // Chromium gives a page from its back/forward cache an old `window.name`, until it is reloaded.
  removeEventListener("beforeunload", askBeforeLeaving);
  location.reload();
});
begin();
