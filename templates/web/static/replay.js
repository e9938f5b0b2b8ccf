// The slider, which shows the game as it stood after each ruling that changed it.

const CELL = 20;
const FRAME_MS = 250;

const byId = (id) => document.getElementById(id);
let frames = [];
let timer = null;

export function setUpReplay() {
  let walk = [];
  frames = [...document.querySelectorAll("[data-kept]")].reverse().map((item) => {
    walk = [...walk.slice(0, Number(item.dataset.kept)), ...JSON.parse(item.dataset.added)];
    return { item, walk };
  });
  if (!frames.length) return stop();
  show(byId("slider").valueAsNumber);
  labelButton();
}

function show(index) {
  const { item, walk } = frames[index];
  const [sentence, post] = [
    item.querySelector(".sentence").textContent,
    item.querySelector(".post"),
  ];
  const board = document.querySelector("#stage .board");
  draw(board, walk);
  board.dataset.outcome = item.dataset.outcome;
  board.classList.toggle("past", index < frames.length - 1);
  byId("rewound").hidden = index === frames.length - 1;
  byId("taps")?.toggleAttribute("inert", !byId("rewound").hidden); // They step from the last one.
  describe(item, walk);
  revealMouse();
  byId("slider").value = index;
  byId("slider").setAttribute("aria-valuetext", sentence);
  byId("caption").replaceChildren(sentence, " ", post?.cloneNode(true) ?? "");
  document.querySelector("#rulings [aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
}

function draw(board, walk) {
  const point = ([row, column]) => `${column * CELL} ${row * CELL}`;
  const joined = (a, b) => a && Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;
  const path = walk.map((cell, i) => `${joined(walk[i - 1], cell) ? "L" : "M"}${point(cell)}h0`);
  board.querySelector(".trail").setAttribute("d", path.join(""));
  board.querySelector(".mouse").setAttribute("transform", `translate(${point(walk.at(-1))})`);
  const walked = new Set(walk.map(String));
  for (const waypoint of board.querySelectorAll("[data-cell]")) {
    waypoint.classList.toggle("done", walked.has(waypoint.dataset.cell));
  }
}

function describe(item, walk) {
  byId("surroundings").textContent = item.dataset.surroundings;
  const walked = new Set(walk.map(String));
  for (const stop of document.querySelectorAll("[data-stop]")) {
    stop.hidden = !walked.has(stop.dataset.stop);
  }
}

/** Scrolls a board that is wider than the window, if the mouse is near its edge or beyond. */
function revealMouse() {
  const sheet = byId("sheet");
  const [view, mouse] = [sheet, sheet.querySelector(".halo")].map((e) => e.getBoundingClientRect());
  const offset = (mouse.left + mouse.right - view.left - view.right) / 2;
  if (Math.abs(offset) > view.width / 2 - 2 * mouse.width) sheet.scrollLeft += offset;
}

/** Whether the reader is looking at anything but the last position. */
export const isReplaying = () => timer !== null || byId("rewound")?.hidden === false;

function play() {
  const next = () => byId("slider").valueAsNumber + 1;
  if (next() === frames.length) show(0);
  timer = setInterval(() => (next() < frames.length ? show(next()) : stop()), FRAME_MS);
  labelButton();
}

function stop() {
  clearInterval(timer);
  timer = null;
  labelButton();
}

function labelButton() {
  const button = byId("play");
  button?.classList.toggle("playing", timer !== null);
  button?.setAttribute("aria-label", timer === null ? button.dataset.play : button.dataset.pause);
}

export function showNewest() {
  stop();
  if (frames.length) show(frames.length - 1);
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "slider") return;
  stop();
  show(target.valueAsNumber);
});

document.addEventListener("click", (event) => {
  if (event.target.id === "play") return timer === null ? play() : stop();
  if (!event.target.matches("a.sentence, #to-newest") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.target.id === "to-newest") {
    byId("slider").focus({ preventScroll: true }); // The link is about to be hidden.
    return showNewest();
  }
  stop();
  show(frames.findIndex(({ item }) => item.contains(event.target)));
  byId("stage").scrollIntoView({ block: "nearest" });
});
