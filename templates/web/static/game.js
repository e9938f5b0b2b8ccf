// A game's page. It keeps itself up to date without taking away what its reader was doing.

import { offer } from "./copy.js";
import { setUpReplay, showNewest } from "./replay.js";
import { localiseTimes } from "./times.js";

const POLL_MS = 4000;

const byId = (id) => document.getElementById(id);

function offerNextPost() {
  const form = byId("next-post");
  if (form) offer(JSON.parse(form.dataset.posts)[form.elements.step.value]);
}

async function get(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(20_000) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function update() {
  const { version, versionUrl } = byId("game").dataset;
  if (document.hidden || (await get(versionUrl)) === version) return;
  const url = new URL(location);
  for (const key of ["at", "step"]) url.searchParams.delete(key);
  const page = new DOMParser().parseFromString(await get(url), "text/html");
  if (byId("game").matches(":active")) return; // The slider is being dragged.
  document.title = page.title;
  replaceWith(page.getElementById("game"));
}

function replaceWith(fresh) {
  const old = byId("game");
  const twin = (element) => (element?.id ? fresh.querySelector(`#${element.id}`) : null);
  const moved = old.dataset.moment !== fresh.dataset.moment;
  const sameGame = parseInt(old.dataset.moment) === parseInt(fresh.dataset.moment);
  const slider = byId("slider");

  // A direction was chosen for the position that its reader saw, and for no other.
  for (const choice of old.querySelectorAll(moved ? "[name=markup]:checked" : ":checked")) {
    if (twin(choice)) twin(choice).checked = true;
  }
  if (twin(slider) && sameGame && slider.value !== slider.max) twin(slider).value = slider.value;
  if (twin(byId("in-words"))) twin(byId("in-words")).open = byId("in-words").open;
  const focused = twin(document.activeElement);
  const lists = [...old.querySelectorAll(".scrolling")].map((list) => [twin(list), list.scrollTop]);

  old.replaceWith(fresh);
  setUp();
  focused?.focus({ preventScroll: true });
  for (const [list, top] of lists) list?.scrollTo({ top });
  if (moved) {
    const news = [fresh.querySelector(".sentence"), byId("status")];
    byId("announcer").textContent = news.map((part) => part?.textContent.trim()).join(" ");
  }
}

function setUp() {
  localiseTimes();
  setUpReplay();
  offerNextPost();
}

async function keepUpdating() {
  await update().catch(() => {}); // The server may be restarting; the next round will tell.
  setTimeout(keepUpdating, POLL_MS);
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "step") showNewest();
  if (target.form) offerNextPost();
});
document.addEventListener("submit", (event) => event.preventDefault());
setUp();
setTimeout(keepUpdating, POLL_MS);
