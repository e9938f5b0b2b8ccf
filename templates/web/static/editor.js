// The board editor. It only moves marks about; whatever it says of a board comes from the server.

import {
  boardInAddress,
  followLanguage,
  isOwnAddress,
  keepInAddress,
  roundInAddress,
} from "./address.js";
import { ask, askAboutRound } from "./asking.js";
import { Drawing, isBoard, isInWindowName } from "./drawing.js";
import { Grid } from "./grid.js";
import { offerBoard, setDestination } from "./sending.js";
import { goToBoard, note, tell } from "./verdict.js";

const STOPS = [..."S12345Z"];

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const data = (name) => JSON.parse(form.dataset[name]);
const [words, zones, shapes] = ["words", "zones", "shapes"].map(data);
const { tool, danger, difficulty, size, markup, paste: pasteBox } = form.elements;
const grid = new Grid(byId("grid"), words, put);
const drawing = new Drawing();

const CHECKING = { state: "checking", headline: words.editor_checking };
const OFFLINE = {
  state: "offline",
  headline: words.editor_offline,
  sentences: [words.editor_retrying],
};

let verdict = null; // The server's answer about the board as it stands.
let askAgain = check; // Repeats the open question, as when the rule for cats changes.
let round = roundInAddress();

const blank = ([height, width] = shapes[size.value]) => Array(height).fill("_".repeat(width));
const rows = () => drawing.board?.split("/") ?? blank();
const shape = () => [rows().length, rows()[0].length];
const sizeOfBoard = () => Object.keys(shapes).find((name) => `${shapes[name]}` === `${shape()}`);
const nextTool = () => STOPS.find((stop) => !rows().join("").includes(stop)) ?? "x";

function show(answer) {
  grid.draw(rows(), zones[danger.value], answer);
  tell(answer);
  offerBoard(rows(), answer.warning);
  keepInAddress(drawing.board, danger.value, round);
  // Unlike `disabled`, this leaves the focus on the button.
  byId("undo").ariaDisabled = !drawing.earlier.length;
  byId("redo").ariaDisabled = !drawing.later.length;
  byId("not-kept").hidden = !drawing.atRisk;
}

// Asking the server

const consult = (topic, facts, onAway) => ask(topic, { danger: danger.value, ...facts }, onAway);

function showOffline() {
  if (byId("verdict").dataset.state !== OFFLINE.state) show(OFFLINE);
}

async function check() {
  [verdict, askAgain] = [null, check];
  show(CHECKING);
  const answer = await consult("check", { rows: rows() }, showOffline);
  if (!answer) return;
  verdict = answer.error ? { state: "error", headline: answer.error, sentences: [] } : answer;
  show(verdict);
}

/** Asks for a new, repaired or pasted board. Until one comes, the board and its verdict stay. */
async function fetchBoard(topic, facts) {
  if (topic !== "paste") pasteBox.value = "";
  askAgain = () => fetchBoard(topic, facts);
  note();
  show(CHECKING);
  const answer = await consult(topic, facts, () => {
    if (byId("note").textContent === words.editor_waiting) return;
    show(verdict ?? { ...CHECKING, sentences: [] });
    note(words.editor_waiting);
  });
  if (!answer) return;
  askAgain = check;
  note(answer.error ?? answer.note);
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

function clear(newShape) {
  drawing.change(blank(newShape).join("/"));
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
  fetchBoard("new", { difficulty: difficulty.value, size: size.value });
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
  if (drawing.board || given || round) edited();
  else makeNew();
  if (given && !isBoard(given)) note(words.editor_broken_link);
  else if (before && before !== drawing.board) note(words.editor_replaced);
}

/** Sets the editor up for the round. A drawing of another day gives way if it does not fit. */
async function enterRound(hadOwn) {
  const before = drawing.board;
  const facts = await askAboutRound(round, showOffline);
  if (facts.error) {
    round = null;
    askAgain();
    return note(words.editor_unknown_round);
  }
  Object.assign(byId("round"), { href: facts.page, textContent: facts.name, hidden: false });
  Object.assign(danger, { value: facts.danger, disabled: true });
  [size.value, markup.value, verdict] = [facts.size, facts.markup, null];
  setDestination(facts);

  const isPlayed = before === facts.played?.join("/");
  const isUnfit = !before || isPlayed || (!hadOwn && sizeOfBoard() !== facts.size);
  if (isUnfit && drawing.board === before && askAgain === check) {
    clear();
    if (before) note(words.editor_replaced);
  } else askAgain();
  followLanguage(facts.language);
}

function begin() {
  const hadOwn = drawing.restore();
  setDestination(round ? {} : data("destination"));
  open(hadOwn && isOwnAddress() ? null : (boardInAddress() ?? drawing.boardOfOtherTab()));
  if (round) enterRound(hadOwn);
}

// Events

const onClick = (id, listener) => byId(id).addEventListener("click", listener);
onClick("undo", undo);
onClick("redo", redo);
onClick("clear", () => clear(shape()));
onClick("blank", () => {
  clear();
  goToBoard();
});
onClick("retry", check);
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
  if (target.name === "markup") offerBoard(rows(), verdict?.warning);
  if (target !== danger) return;
  verdict = null;
  askAgain();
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

// A link to a round or a board on this very page. The skip link and Back leave the board alone.
addEventListener("popstate", () => {
  if (isOwnAddress()) return;
  if (roundInAddress()) {
    round = roundInAddress();
    begin();
  } else if (boardInAddress()) open(boardInAddress());
});
addEventListener("hashchange", () => keepInAddress(drawing.board, danger.value, round));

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
