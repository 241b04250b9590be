import type { Place } from "../../../engine/api.d.ts";
import type { BoardView } from "../board.js";
import type { Choice } from "../desks.js";
import type { Entry, Game } from "../game.js";

/** What a view is asked to begin with. */
export interface Wish {
  review?: boolean;
  /** Whether the coach takes the games that were chosen from a file, and not those played here. */
  isOpened?: boolean;
  /** The default is a new entry in the browser's history. */
  entry?: Entry;
}

/** What a view works with. */
export interface App {
  game: Game;
  board: BoardView;
  /** Whether the view is still on show. */
  isShown(): boolean;
  /** Shows the present position afresh. */
  refresh(): unknown;
  /** Goes to a view, perhaps with another record. */
  open(name: string, how?: Wish & Choice): Promise<unknown>;
}

/** What the page's own tools work with, whichever view is on show. */
export interface Visitor {
  open: App["open"];
  place(): Place | undefined;
  /** Makes the view anew. */
  refresh(): unknown;
}

/** A position to share, the view that its link opens, and what else the link says. */
export interface Shared {
  place: Partial<Place>;
  name?: string;
  more?: Record<string, string>;
}

/** One way to look at a record. */
export interface View {
  panel: (HTMLElement | false)[];
  /** What keys such as ArrowLeft do. */
  keys?: Record<string, () => unknown>;
  isBoardless?: boolean;
  /** Whether it is made anew when another tab changes its record. */
  canCatchUp?: boolean;
  /** Called for each new position, once its stones are drawn. `signal` ends when the next comes. */
  show(signal: AbortSignal): Promise<unknown>;
  press(column: number): unknown;
  /** What it adds to the page's address, in place of the line's end. */
  address?(): Record<string, string>;
  /** What Share offers, if not the position on the board. */
  shared?(): Shared | undefined;
  /** Called when another view takes its place. */
  leave?(): void;
}
