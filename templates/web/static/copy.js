// The box with a post in it, and its copy button.

const byId = (id) => document.getElementById(id);

/** `posts` holds the text for each markup. Without it there is nothing to copy. */
export function offer(posts, warning = "") {
  const box = byId("post");
  if (posts) box.value = posts[box.form.elements.markup.value];
  box.rows = box.value.split("\n").length;
  box.hidden = !box.value;
  box.disabled = byId("copy").disabled = !posts;
  byId("copy").classList.toggle("primary", !warning);
  byId("copied").textContent = byId("copied").dataset.warning = warning;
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
  const outcome = (await copy(byId("post"))) ? target.dataset.done : target.dataset.failed;
  byId("copied").textContent = `${outcome} ${byId("copied").dataset.warning}`.trim();
});
