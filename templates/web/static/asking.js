// The editor's questions to the server: one at a time, and only the newest gets its answer.

const PAUSE_MS = 150;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let newest = null;
let line = Promise.resolve();

/** Gives `{ away: true }` if the server is away, and null if a newer question has been asked. */
export function ask(topic, facts) {
  const question = (newest = { topic, facts });
  line = line.then(() => answerTo(question)).catch(() => ({ away: true }));
  return line.then((answer) => (question === newest ? answer : null));
}

async function answerTo(question) {
  if (question === newest) await sleep(PAUSE_MS);
  while (question === newest) {
    const response = await fetch(`editor/${question.topic}?lang=${document.documentElement.lang}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(question.facts),
      signal: AbortSignal.timeout(60_000),
    });
    if (response.status >= 500) throw new Error(response.statusText);
    if (response.status !== 429) return response.json();
    await sleep(1000 * (Number(response.headers.get("Retry-After")) || 1));
  }
}
