// The editor's questions to the server. While the server is away, they are repeated.

const PAUSE_MS = 150;
const RETRY_MS = 3000;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let newest = null;
let line = Promise.resolve();

/** Gives the answer, or the milliseconds to wait before asking again. */
async function attempt(topic, facts, onAway) {
  try {
    const response = await fetch(`editor/${topic}?lang=${document.documentElement.lang}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(facts),
      signal: AbortSignal.timeout(60_000),
    });
    if (response.status >= 500) throw new Error(response.statusText);
    if (response.status !== 429) return { answer: await response.json() };
    return { wait: 1000 * (Number(response.headers.get("Retry-After")) || 1) };
  } catch {
    onAway();
    return { wait: RETRY_MS };
  }
}

/** Asks about the board, one question at a time. Gives null once a newer one has been asked. */
export async function ask(topic, facts, onAway) {
  const question = (newest = {});
  const isNewest = () => question === newest;
  let [answer, wait] = [null, PAUSE_MS];
  while (!answer) {
    await sleep(wait);
    line = line.then(() => isNewest() && attempt(topic, facts, () => isNewest() && onAway()));
    const outcome = await line;
    if (!isNewest()) return null;
    ({ answer, wait } = outcome);
  }
  return answer;
}

/** Asks what a round's boards are like, and where they go. */
export async function askAboutRound(token, onAway) {
  for (;;) {
    const { answer, wait } = await attempt("round", { token }, onAway);
    if (answer) return answer;
    await sleep(wait);
  }
}
