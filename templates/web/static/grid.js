// The editor's board: a table of cells for pointer, keyboard and screen reader.

const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
const MARKS = {
  s: "S",
  z: "Z",
  x: "x",
  1: "1",
  2: "2",
  3: "3",
  4: "4",
  5: "5",
  _: "_",
  delete: "_",
  backspace: "_",
};

const clamp = (value, highest) => Math.max(1, Math.min(value, highest));

export class Grid {
  #table;
  #words;
  #shape = "";

  /** `onPut(row, column, mark)` gets no mark where the chosen tool is meant. */
  constructor(table, words, onPut) {
    this.#table = table;
    this.#words = words;
    table.addEventListener("click", ({ target }) => {
      if (target.matches("td")) onPut(...this.#placeOf(target));
    });
    table.addEventListener("focusin", ({ target }) => {
      table.querySelector("[tabindex='0']").tabIndex = -1;
      target.tabIndex = 0;
      this.revealFocus();
    });
    table.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const [row, column] = this.#placeOf(event.target);
      const [move, mark] = [MOVES[event.key], MARKS[event.key.toLowerCase()]];
      if (move) this.#focus(row + move[0], column + move[1]);
      else if (mark || event.key === "Enter" || event.key === " ") onPut(row, column, mark);
      else return;
      event.preventDefault();
    });
  }

  /** `zone` holds the offsets of the cells that a cat makes deadly. */
  draw(rows, zone, { marked = [], changed = [] } = {}) {
    this.#build(rows);
    const cells = rows.flatMap((marks, r) => [...marks].map((mark, c) => [r + 1, c + 1, mark]));
    const cats = cells.filter(([, , mark]) => mark === "x");
    const deadly = cats.flatMap(([row, column]) => zone.map(([r, c]) => [row + r, column + c]));
    const sets = [deadly, marked, changed].map((places) => new Set(places.map(String)));
    for (const [row, column, mark] of cells) {
      this.#paint(row, column, mark, ...sets.map((set) => set.has(`${row},${column}`)));
    }
    for (const line of this.#table.rows) {
      line.classList.toggle("faulty", !line.querySelector("td:not(.marked)") && line.rowIndex > 0);
    }
  }

  /** Scrolls to the first cell that fits the selector. */
  reveal(selector, inline = "center") {
    this.#table.querySelector(selector)?.scrollIntoView({ block: "nearest", inline });
  }

  /** The browser's own scrolling would leave the cell under the row numbers or the verdict. */
  revealFocus() {
    this.reveal(":focus-visible", "nearest");
  }

  #paint(row, column, mark, deadly, marked, changed) {
    const [cell, words] = [this.#table.rows[row].cells[column], this.#words];
    const [ground, piece] = cell.querySelectorAll("use");
    ground.setAttribute("href", deadly ? "#deadly" : "#nothing");
    piece.setAttribute("href", mark === "_" ? "#nothing" : `#mark-${mark}`);
    cell.classList.toggle("marked", marked);
    cell.classList.toggle("changed", changed);
    const place = words.place.replace("{row}", row).replace("{column}", column);
    const facts = [
      (mark !== "_" || !deadly) && words.marks[mark],
      deadly && words.picture_deadly,
      marked && words.editor_marked,
      changed && words.editor_changed,
    ];
    cell.setAttribute("aria-label", `${place}: ${facts.filter(Boolean).join(", ")}`);
  }

  #build(rows) {
    const lengths = rows.map((marks) => marks.length);
    if (String(lengths) === this.#shape) return;
    this.#shape = String(lengths);
    const width = Math.max(...lengths);
    const cell = `<td tabindex="-1"><svg viewBox="-9.4 -9.4 18.8 18.8" aria-hidden="true"><use/><use/></svg></td>`;
    const number = (index) => `<th aria-hidden="true"><span>${index + 1}</span></th>`;
    const numbers = Array.from({ length: width }, (_, c) => number(c));
    const body = lengths.map((length, r) => `<tr>${number(r)}${cell.repeat(length)}</tr>`);
    const focused = this.#table.querySelector(":focus");
    const place = focused && this.#placeOf(focused);
    this.#table.innerHTML = `<tr aria-hidden="true"><th></th>${numbers.join("")}</tr>${body.join("")}`;
    this.#table.style.setProperty("--columns", width);
    this.#table.style.setProperty("--rows", rows.length);
    this.#table.querySelector("td").tabIndex = 0;
    if (place) this.#focus(...place);
  }

  #placeOf(cell) {
    return [cell.parentElement.rowIndex, cell.cellIndex];
  }

  #focus(row, column) {
    const { cells } = this.#table.rows[clamp(row, this.#table.rows.length - 1)];
    cells[clamp(column, cells.length - 1)]?.focus({ preventScroll: true });
  }
}
