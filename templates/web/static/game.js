// A game's page. It keeps itself up to date without taking away what its reader was doing.

import { offer } from "./copy.js";
import { isReplaying, setUpReplay, showNewest } from "./replay.js";
import { localiseTimes } from "./times.js";

const POLL_MS = 4000;
const FAILURES_TO_TELL = 2; // A single one may be a restart.

const byId = (id) => document.getElementById(id);

function offerNextPost() {
  const form = byId("next-post");
  if (!form) return;
  const { step, markup, post } = form.elements;
  offer(step ? JSON.parse(form.dataset.posts)[step.value]?.[markup.value] : post.value);
}

async function get(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(20_000) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function update() {
  const { version, versionUrl, number, over } = byId("game").dataset;
  if ((await get(versionUrl)) === version) return;
  const url = new URL(location);
  for (const key of ["at", "step"]) url.searchParams.delete(key);
  // A replay stays with its game when the next one begins, and the page then links to that one.
  if (isReplaying() || over !== undefined) url.searchParams.set("game", number);
  const page = new DOMParser().parseFromString(await get(url), "text/html");
  const fresh = page.getElementById("game");
  // Meanwhile the reader may have begun to drag the slider, or to replay.
  if (byId("game").matches(":active") || (isReplaying() && fresh.dataset.number !== number)) return;
  document.title = page.title;
  replaceWith(fresh);
}

function replaceWith(fresh) {
  const old = byId("game");
  const twin = (element) => (element?.id ? fresh.querySelector(`#${element.id}`) : null);
  const moved = old.dataset.moment !== fresh.dataset.moment;
  const sameGame = old.dataset.number === fresh.dataset.number;
  const slider = byId("slider");

  // A direction was chosen for the position that its reader saw, and for no other.
  for (const choice of old.querySelectorAll(moved ? "[name=markup]:checked" : ":checked")) {
    if (twin(choice)) twin(choice).checked = true;
  }
  if (twin(slider) && sameGame && slider.value !== slider.max) twin(slider).value = slider.value;
  for (const details of old.querySelectorAll("details")) {
    if (twin(details)) twin(details).open = details.open;
  }
  if (twin(byId("game-number"))) twin(byId("game-number")).value = byId("game-number").value;
  const focused = twin(document.activeElement);
  const scrolled = [...old.querySelectorAll(".scrolling, .scrolls-sideways")].map((box) => [
    twin(box),
    { top: box.scrollTop, left: box.scrollLeft },
  ]);

  old.replaceWith(fresh);
  for (const [box, place] of scrolled) box?.scrollTo(place);
  setUp();
  focused?.focus({ preventScroll: true });
  if (moved) {
    const news = [fresh.querySelector("a.sentence"), byId("status")];
    byId("announcer").textContent = news.map((part) => part?.textContent.trim()).join(" ");
  }
}

function setUp() {
  localiseTimes();
  setUpReplay();
  offerNextPost();
}

async function keepUpdating(failures = 0) {
  if (!document.hidden) {
    failures = await update().then(
      () => 0,
      () => failures + 1,
    );
    const warning = failures >= FAILURES_TO_TELL ? byId("offline").dataset.text : "";
    if (byId("offline").textContent !== warning) byId("offline").textContent = warning;
  }
  setTimeout(keepUpdating, POLL_MS, failures);
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "step") showNewest();
  if (target.form) offerNextPost();
});
document.addEventListener("submit", (event) => {
  if (event.target.id === "next-post") event.preventDefault();
});
setUp();
setTimeout(keepUpdating, POLL_MS);
