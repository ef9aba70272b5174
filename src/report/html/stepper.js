// @ts-check
"use strict";

/** @typedef {[place: number, glyph: string, classes: string]} Cell */
/** @typedef {{caption: string, cells: Cell[]}} Frame */
/**
 * @typedef {object} Film
 * @property {number} width
 * @property {number | null} origin
 * @property {(number | null)[]} numbers
 * @property {number} first
 * @property {number} opening
 * @property {number[]} questioned
 * @property {string} written
 * @property {Frame[]} frames
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {string} className
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function add(parent, tag, className, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text;
  return child;
}

/**
 * Lays out an empty board and returns its cells.
 * @param {HTMLElement} stepper
 * @param {Film} film
 * @returns {HTMLElement[]}
 */
function addBoard(stepper, film) {
  const board = add(stepper, "div", "board");
  const { width, origin } = film;
  board.role = "img";
  board.style.setProperty("--columns", String(width + Number(origin !== null)));
  board.style.setProperty("--widest", width > 9 ? "28px" : "42px");
  for (let column = -1; origin !== null && column < width; column++) {
    add(board, "span", "axis", column < 0 ? "" : String(origin + column));
  }
  return film.frames[0].cells.map(([place]) => {
    if (origin !== null && place % width === 0) add(board, "span", "axis", String(origin + place / width));
    return add(board, "span", "cell");
  });
}

/**
 * A square's name, as the game's messages have it.
 * @param {Film} film
 * @param {number} place
 * @returns {string}
 */
function squareName({ width, origin, numbers }, place) {
  if (origin === null) return `square ${numbers[place]}`;
  return `row ${origin + Math.floor(place / width)}, column ${origin + (place % width)}`;
}

/**
 * Replaces the board drawn as text with one that has buttons.
 * @param {HTMLElement} stepper
 * @returns {void}
 */
function bringToLife(stepper) {
  /** @type {Film} */
  const film = JSON.parse(stepper.dataset.film ?? "");
  const last = film.frames.length - 1;
  delete stepper.dataset.film;
  stepper.replaceChildren();
  const squares = addBoard(stepper, film);
  const controls = add(stepper, "div", "controls");
  const caption = Object.assign(add(stepper, "div", "caption"), { ariaLive: "polite" });
  const legend = add(stepper, "div", "legend");
  const slider = Object.assign(document.createElement("input"), { type: "range", max: last, ariaLabel: "Move" });

  /** @type {(wanted: number) => void} */
  const show = (wanted) => {
    const now = Math.max(0, Math.min(last, wanted));
    const questioned = new Set(now === film.opening ? film.questioned : []);
    const cells = new Map(film.frames.slice(0, now + 1).flatMap((frame) => frame.cells.map((cell) => [cell[0], cell])));
    const changed = new Set(now > 0 ? film.frames[now].cells.map(([place]) => place) : []);
    const pieces = [];
    for (const [place, glyph, classes] of cells.values()) {
      const square = squares[place];
      square.className = `cell ${classes}`;
      square.classList.toggle("changed", changed.has(place));
      square.classList.toggle("questioned", questioned.has(place));
      square.replaceChildren();
      add(square, "b", "", glyph);
      if (classes.includes("crowned")) add(square, "span", "crown", "♛");
      if (film.numbers[place]) add(square, "span", "number", String(film.numbers[place]));
      if (glyph) pieces.push(`${glyph} on ${squareName(film, place)}`);
    }
    squares[0].parentElement?.setAttribute("aria-label", `Board: ${pieces.join("; ") || "empty"}`);
    const names = [...questioned].map((place) => squareName(film, place));
    if (now === film.opening && film.written) names.push(`written as “${film.written}”`);
    legend.textContent = names.join(" · ");
    legend.hidden = names.length === 0;
    slider.value = String(now);
    caption.textContent = `Move ${film.first + now} of ${film.first + last} (${film.frames[now].caption})`;
  };

  /** @type {[label: string, name: string, step: number][]} */
  const buttons = [["|<", "Start", -Infinity], ["<", "Back", -1], [">", "Forward", 1], [">|", "End", Infinity]];
  for (const [label, name, step] of buttons) {
    const button = Object.assign(add(controls, "button", "", label), { ariaLabel: name, title: name });
    button.addEventListener("click", () => show(Number(slider.value) + step));
  }
  controls.append(slider);
  slider.addEventListener("input", () => show(Number(slider.value)));
  controls.hidden = last === 0;
  show(film.opening);
}

/**
 * Boards are built only when they come into view, since a class can have thousands.
 * @param {ParentNode} within
 * @returns {void}
 */
function wakeVisible(within) {
  for (const stepper of within.querySelectorAll("[data-film]")) {
    if (stepper instanceof HTMLElement && !stepper.closest("details:not([open])")) bringToLife(stepper);
  }
}

document.addEventListener("toggle", ({ target }) => target instanceof HTMLElement && wakeVisible(target), true);
wakeVisible(document);

// Nothing can be opened on paper.
window.addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open ||= details.classList.contains("printed");
  wakeVisible(document);
});
