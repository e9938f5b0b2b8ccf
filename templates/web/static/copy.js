// The box with a post in it, and its copy button.

const byId = (id) => document.getElementById(id);

let outcome = ""; // Of the last copying. It holds until the post changes.

function showOutcome() {
  byId("copied").textContent = `${outcome} ${byId("copied").dataset.warning}`.trim();
}

/** Without a post there is nothing to copy. */
export function offer(post, warning = "") {
  const box = byId("post");
  if (post !== box.value) outcome = "";
  if (post) box.value = post;
  box.rows = box.value.split("\n").length;
  box.hidden = !box.value;
  box.disabled = byId("copy").disabled = !post;
  byId("copy").classList.toggle("primary", !warning);
  byId("copied").dataset.warning = warning;
  showOutcome();
}

async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    // Pages without TLS have no navigator.clipboard.
    box.select();
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  if (target.id !== "copy") return;
  outcome = (await copy(byId("post"))) ? target.dataset.done : target.dataset.failed;
  showOutcome();
});
