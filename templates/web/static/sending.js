// The editor's board as a post: to copy, and in the link that mails it. No server is needed.

import { offer } from "./copy.js";

const LONGEST_LINK = 2000; // Windows hands no longer address to a mail program.

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const frames = JSON.parse(form.dataset.frames);
let mail = null;

/** Says where the board goes. Without `mail`, it can only be copied. */
export function setDestination(destination) {
  const { hint = "", notice = "", forum = "" } = destination;
  mail = destination.mail;
  byId("hint").textContent = hint;
  byId("notice").textContent = notice;
  byId("send").textContent = mail?.label ?? "";
  byId("forum").hidden = !forum;
  byId("forum").firstChild.href = forum;
}

export function offerBoard(rows, warning) {
  const lines = rows.map((marks, r) => `${String(r + 1).padStart(2, "0")}. |${[...marks].join("|")}|`);
  const [before, between, after] = frames[form.elements.markup.value];
  offer(before + lines.join(between) + after, warning);

  const link = mail ? mail.link + encodeURIComponent([...lines, "", mail.code, ""].join("\r\n")) : "";
  const fits = link.length <= LONGEST_LINK;
  Object.assign(byId("send"), { href: fits ? link : "", hidden: !link || !fits });
  byId("send").classList.toggle("primary", !warning);
  byId("copy").classList.toggle("primary", !warning && byId("send").hidden);
  byId("too-long").hidden = fits;
}
