/** A record as a view sees it: the tree of its moves, and where in it the board is. */

import { ask } from "./api.js";
import { queue } from "./queue.js";
import * as records from "./records.js";

/** @import { Board, Place, Player } from "../../engine/api.d.ts" */
/** @import { GameRecord } from "./records.js" */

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

/**
 * @typedef {object} Move
 * @property {Entry} [entry]
 * @property {() => boolean} [isWanted] Asked when the move's turn comes, and again before it is stored.
 * @property {(board: Board) => Partial<GameRecord>} [edit] What else the move changes in the record.
 */

/** @type {(source: Place | Omit<Place, "pos">, pos?: string) => Place} */
export const placeOf = (source, pos = "pos" in source ? source.pos : "") => {
  const { size, connect, first = "red" } = source;
  return { pos, size, connect, first };
};

/** The ends of a record's lines, with those of the games that were played on from it. @param {GameRecord} record */
function endsOf({ id, played, ends, isKept }) {
  const games = isKept ? records.all().filter(({ study }) => study === id) : [];
  return [
    ...new Set([played, ...ends, ...games.map((game) => game.played)].flatMap((end) => end ?? [])),
  ];
}

export class Game {
  /** @type {Map<string, Step>} */
  #steps = new Map();
  #inTurn = queue();
  #record;
  /** @type {(entry: Entry) => void} */
  onChange = () => {};

  /**
   * @param {GameRecord} record
   * @param {Board[]} lines
   * @param {Board} board
   */
  constructor(record, lines, board) {
    this.#record = record;
    this.board = board;
    /** @type {Step} */
    this.root = { pos: board.start, children: [] };
    for (const line of lines) this.#add(line);
    this.current = this.#add(board);
  }

  /** Opens `record` at `pos`, or else at the end of its main line. This changes nothing. @type {(record: GameRecord, pos?: string) => Promise<Game>} */
  static async open(record, pos) {
    const lines = await Promise.all(
      endsOf(record).map((end) => ask("position", placeOf(record, end))),
    );
    const board = lines.find((line) => line.pos === (pos ?? line.pos));
    return new Game(record, lines, board ?? (await ask("position", placeOf(record, pos))));
  }

  /** Adds the line that leads to `board`, and returns its last step. @param {Board} board */
  #add({ steps }) {
    return steps.reduce((parent, step) => {
      const known = this.#steps.get(step.pos);
      if (known) return known;
      const added = { ...step, parent, children: [] };
      parent.children.push(added);
      this.#steps.set(step.pos, added);
      return added;
    }, this.root);
  }

  /** The record as it is now, which another tab may have changed. */
  get record() {
    return (this.#record = records.find(this.#record.id) ?? this.#record);
  }

  /** @param {(latest: GameRecord) => Partial<GameRecord>} edit */
  change(edit) {
    this.#record = records.change(this.#record, edit);
  }

  /** What names the present position in a request. */
  get place() {
    return placeOf(this.board);
  }

  /** The steps from the root through the present one to the end of its line. */
  get line() {
    const steps = this.lineTo(this.current.pos);
    for (let next = this.current.children[0]; next; next = next.children[0]) steps.push(next);
    return steps;
  }

  /** The steps from the root to `pos`. @param {string} pos */
  lineTo(pos) {
    const steps = [this.#steps.get(pos) ?? this.root];
    while (steps[0].parent) steps.unshift(steps[0].parent);
    return steps;
  }

  /** The last step of the present line. */
  get end() {
    return /** @type {Step} */ (this.line.at(-1));
  }

  /**
   * Steps come one after another, each made from the position that the last one left.
   * @param {() => (Place & {play?: string}) | false | undefined} request Says where to, if anywhere.
   * @param {Move} how
   */
  #step(request, { entry = "replace", isWanted = () => true, edit }) {
    return this.#inTurn(async () => {
      const wanted = isWanted() && request();
      const board = wanted && (await ask("position", wanted));
      if (!board || !isWanted()) return;
      const isNew = !this.#steps.has(board.pos) && board.steps.length > 0;
      [this.board, this.current] = [board, this.#add(board)];
      const passed = this.lineTo(board.pos).map(({ pos }) => pos);
      /** The new line takes the place of one that it goes on with. @param {string[]} ends */
      const longer = (ends) => [
        ...new Set([...ends.map((end) => (passed.includes(end) ? board.pos : end)), board.pos]),
      ];
      if (edit) this.change(({ ends }) => ({ ends: isNew ? longer(ends) : ends, ...edit(board) }));
      this.onChange(entry);
    });
  }

  /** Goes to the step that `choose` picks. @type {(choose: (current: Step) => Step | undefined, how?: Move) => Promise<void>} */
  go = (choose, how = {}) =>
    this.#step(() => {
      const step = choose(this.current);
      return step && placeOf(this.board, step.pos);
    }, how);

  /** Plays `move` if it is legal, and adds it to the record. @type {(move: string, how?: Move) => Promise<void>} */
  play = (move, how = {}) =>
    this.#step(() => this.board.legal[Number(move) - 1] && { ...this.place, play: move }, {
      edit: () => ({}),
      ...how,
    });

  /** Plays `move` as a person's variation, which makes the record worth keeping. @type {(move: string, isWanted?: () => boolean) => Promise<void>} */
  vary = (move, isWanted) =>
    this.play(move, { entry: "push", isWanted, edit: () => ({ isKept: true }) });
}
