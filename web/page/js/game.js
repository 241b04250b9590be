/** The game on the page: a tree of the moves that were tried, and where in it the board is. */

import { ask } from "./backend.js";

/** @import { Board, Place, Player } from "../../engine/api.d.ts" */

/**
 * A position in the tree. Its first child goes on with its line, and the others are variations.
 * @typedef {object} Step
 * @property {string} pos
 * @property {string} [move]
 * @property {Player} [player]
 * @property {number} [ply]
 * @property {Step} [parent]
 * @property {Step[]} children
 */

/** How a change shows in the browser's history. @typedef {"push" | "replace"} Entry */

export class Game {
  /** @type {Step} */
  root = { pos: "", children: [] };
  current = this.root;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @param {Board} board
   * @param {(entry: Entry) => void} onChange
   */
  constructor(board, onChange) {
    this.board = board;
    this.onChange = onChange;
    this.#adopt(board, true);
  }

  /** What names the present position in a request. */
  get place() {
    const { pos, size, connect } = this.board;
    return { pos, size, connect };
  }

  /** The steps from the root through the present one to the end of its line. */
  get line() {
    const steps = [this.current];
    while (steps[0].parent) steps.unshift(steps[0].parent);
    for (let next = this.current.children[0]; next; next = next.children[0]) steps.push(next);
    return steps;
  }

  /** @type {(board: Board, isNew: boolean) => void} */
  #adopt(board, isNew) {
    const { start, size, connect } = this.board;
    if (isNew || start !== board.start || size !== board.size || connect !== board.connect) {
      this.root = { pos: board.start, children: [] };
    }
    this.board = board;
    this.current = board.steps.reduce((parent, step) => {
      const known = parent.children.find((child) => child.move === step.move);
      if (!known) parent.children.push({ ...step, parent, children: [] });
      return known ?? parent.children[parent.children.length - 1];
    }, this.root);
  }

  /**
   * Changes come one after another, each made from the position that the last one left.
   * @param {() => (Partial<Place> & {play?: string}) | undefined} request Says where to, if anywhere.
   * @param {Entry} entry
   */
  #change(request, entry, isNew = false) {
    const done = this.#turn.then(async () => {
      const wanted = request();
      if (!wanted) return;
      this.#adopt(await ask("position", wanted), isNew);
      this.onChange(entry);
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  /** Begins another game. @type {(place: Partial<Place>, entry?: Entry) => Promise<void>} */
  load = (place, entry = "push") => this.#change(() => place, entry, true);

  /** Goes to a position, and keeps the tree if it belongs there. @param {Partial<Place>} place */
  visit = (place) => this.#change(() => place, "replace");

  /** Goes to the step that `choose` picks. @param {(current: Step) => Step | undefined} choose */
  go = (choose) =>
    this.#change(() => {
      const step = choose(this.current);
      return step && { ...this.place, pos: step.pos };
    }, "replace");

  /**
   * Plays `move` if it is legal and `isWanted` still holds when its turn comes.
   * @type {(move: string, entry?: Entry, isWanted?: () => boolean) => Promise<void>}
   */
  play = (move, entry = "push", isWanted = () => true) =>
    this.#change(
      () =>
        this.board.legal[Number(move) - 1] && isWanted()
          ? { ...this.place, play: move }
          : undefined,
      entry,
    );

  /** Drops the moves after the present one. */
  cut() {
    this.current.children = [];
  }
}
