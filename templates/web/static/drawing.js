// The editor's board with its undo history, and the places where the browser keeps them.
//
// Each tab has a drawing of its own, in sessionStorage, or failing that in `window.name`.
// localStorage has the one that changed last, for the next tab. Boards are rows joined by slashes.

const KEY = "referee-drawing";
const MOST_UNDOS = 500;
const BOARD = /^[SZ1-5x_?]{1,60}(\/[SZ1-5x_?]{1,60}){0,29}$/;

export const isBoard = (text) => typeof text === "string" && BOARD.test(text);

const boardsOf = ({ earlier, board, later }) => [...earlier, board, ...later];

/** Gives null if reading is forbidden, or if what it gives is no drawing. */
function load(read) {
  try {
    const { earlier, board, later, atRisk } = JSON.parse(read());
    const found = { earlier: [...earlier], board, later: [...later], atRisk: atRisk === true };
    return boardsOf(found).every(isBoard) ? found : null;
  } catch {
    return null;
  }
}

const loadOwn = () => load(() => sessionStorage.getItem(KEY)) ?? load(() => window.name);
const loadShared = () => load(() => localStorage.getItem(KEY));

/** Whether the tab's drawing had to go into `window.name`. */
export let isInWindowName = false;

function saveOwn(drawing) {
  try {
    sessionStorage.removeItem(KEY); // So that no older one stays if this one does not fit.
    sessionStorage.setItem(KEY, JSON.stringify(drawing));
  } catch {
    // Storage is full or forbidden. The tab's name also outlasts reloads and links.
    window.name = JSON.stringify(drawing);
    isInWindowName = true;
  }
}

/** Says whether it worked. Where space is short, the older half of the history gives way. */
function saveShared({ earlier, board, later }) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ earlier, board, later }));
    return true;
  } catch {
    const newer = earlier.slice(Math.ceil(earlier.length / 2));
    return earlier.length + later.length > 0 && saveShared({ earlier: newer, board, later: [] });
  }
}

export class Drawing {
  earlier = [];
  board = null;
  later = [];
  /** Whether closing the tab would lose the board. */
  atRisk = false;

  /** Takes up this tab's drawing, or else the shared one. Says whether the tab had one. */
  restore() {
    const own = loadOwn();
    Object.assign(this, own ?? loadShared());
    saveOwn(this);
    return own !== null;
  }

  /** The board that another tab has drawn since this one last changed, if any. */
  boardOfOtherTab() {
    const board = loadShared()?.board;
    return boardsOf(this).includes(board) ? null : board;
  }

  change(board) {
    if (board === this.board) return;
    if (this.board) this.earlier = [...this.earlier, this.board].slice(-MOST_UNDOS);
    [this.board, this.later] = [board, []];
    this.#save();
  }

  undo() {
    return this.#move(this.earlier, this.later);
  }

  redo() {
    return this.#move(this.later, this.earlier);
  }

  /** Says whether there was a board to go to. */
  #move(from, to) {
    if (!from.length) return false;
    to.push(this.board);
    this.board = from.pop();
    this.#save();
    return true;
  }

  /** What other tabs drew is not overwritten: it becomes the beginning of the shared history. */
  #save() {
    const [shared, known] = [loadShared(), new Set(boardsOf(this))];
    const others = shared ? [...shared.earlier, shared.board].filter((b) => !known.has(b)) : [];
    const earlier = [...others, ...this.earlier].slice(-MOST_UNDOS);
    this.atRisk = !saveShared({ ...this, earlier });
    saveOwn(this);
  }
}
