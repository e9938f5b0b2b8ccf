// The board editor. It only moves marks about; whatever it says of a board comes from the server.

import { ask } from "./asking.js";
import { offer } from "./copy.js";
import { Grid } from "./grid.js";

const STOPS = [..."S12345Z"];
const BLANK = Array(11).fill("_".repeat(25));
const IN_ADDRESS = /^#board=([SZ1-5x_?]{1,60}(?:\/[SZ1-5x_?]{1,60}){0,29})$/;

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const [words, zones] = [form.dataset.words, form.dataset.zones].map((json) => JSON.parse(json));
const { tool, danger, difficulty } = form.elements;
const grid = new Grid(byId("grid"), words, put);

const earlier = [];
let rows = BLANK;
let posts = null;

/** A stop moves from where it stood, and so does a row's cat. A second tap takes a mark away. */
function put(row, column, typed) {
  let mark = typed ?? tool.value;
  if (!typed && rows[row - 1][column - 1] === mark) mark = "_";
  const wasMissing = STOPS.includes(mark) && !rows.join("").includes(mark);
  const edited = rows.map((marks, r) =>
    mark !== "x" || r === row - 1 ? marks.replaceAll(mark, "_") : marks,
  );
  const marks = edited[row - 1];
  edited[row - 1] = marks.slice(0, column - 1) + mark + marks.slice(column);
  if (wasMissing && !typed)
    tool.value = STOPS.find((stop) => !edited.join("").includes(stop)) ?? "x";
  change(edited);
  check();
}

function change(newRows) {
  if (String(newRows) !== String(rows)) {
    if (rows !== BLANK) earlier.push(rows);
    posts = null;
  }
  rows = newRows;
}

function draw(highlights) {
  grid.draw(rows, zones[danger.value], highlights);
  byId("undo").disabled = !earlier.length;
}

function check() {
  return consult("check", { rows });
}

async function consult(topic, facts) {
  draw();
  offer(posts);
  byId("verdict").dataset.state = "checking";
  byId("headline").textContent = words.editor_checking;
  const offline = () => ({ error: words.editor_offline });
  const answer = await ask(topic, { danger: danger.value, ...facts }).catch(offline);
  if (!answer) return;
  if (answer.error) return tell({ state: "error", headline: answer.error, sentences: [] });
  change(answer.rows);
  draw(answer);
  posts = answer.posts;
  offer(posts);
  tell(answer);
  keepInAddress();
}

function tell({ state, headline, sentences }) {
  const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
  byId("verdict").dataset.state = state;
  byId("headline").textContent = headline;
  byId("sentences").replaceChildren(...sentences.map(item));
  const repairable = state === "invalid" || state === "unwinnable";
  if (!repairable && document.activeElement === byId("repair"))
    byId("copy").focus({ preventScroll: true });
  byId("repair").hidden = !repairable;
}

/** So that a reload, a bookmark and the other language keep the board. */
function keepInAddress() {
  for (const url of [new URL(location), ...document.querySelectorAll(".other-language")]) {
    const query = new URLSearchParams(url.search);
    query.set("danger", danger.value);
    Object.assign(url, { search: `?${query}`, hash: `board=${rows.join("/")}` });
    if (url instanceof URL) history.replaceState(null, "", url);
  }
}

function begin() {
  const given = IN_ADDRESS.exec(location.hash);
  if (!given) return consult("new", { difficulty: difficulty.value });
  change(given[1].split("/"));
  return check();
}

async function bringIntoView(consulting) {
  await consulting;
  grid.scrollToHighlight();
  byId("verdict").parentElement.scrollIntoView({ block: "nearest" });
}

byId("repair").addEventListener("click", () => bringIntoView(consult("repair", { rows })));
byId("new").addEventListener("click", () =>
  bringIntoView(consult("new", { difficulty: difficulty.value })),
);
byId("paste").addEventListener("input", ({ target, inputType }) => {
  const consulting = target.value.trim() ? consult("paste", { text: target.value }) : check();
  if (inputType === "insertFromPaste") bringIntoView(consulting);
});
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target !== byId("paste"))
    bringIntoView(consult("paste", { text: clipboardData.getData("text") }));
});
byId("clear").addEventListener("click", () => {
  change([...BLANK]);
  tool.value = "S";
  check();
});
byId("undo").addEventListener("click", () => {
  [rows, posts] = [earlier.pop(), null];
  check();
});
form.addEventListener("change", ({ target }) => {
  if (target === danger) check();
  if (target.name === "markup") offer(posts);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => IN_ADDRESS.test(location.hash) && begin());
begin();
