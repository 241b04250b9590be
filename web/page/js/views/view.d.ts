import type { BoardView } from "../board.js";
import type { Game, Spot } from "../game.js";

/** What a view is asked to begin with. */
export interface Wish {
  review?: boolean;
  /** The position of a puzzle. */
  puzzle?: string;
  /** Whether the coach takes the games that were chosen from a file, and not those played here. */
  isOpened?: boolean;
}

/** What a view works with. */
export interface App {
  /** That of the view that is shown. */
  game: Game;
  board: BoardView;
  /** Shows the present position afresh. */
  refresh(): void;
  /** Goes to a view, perhaps with another game. */
  open(name: string, how?: Wish & { place?: Spot }): Promise<void>;
}

/** One way to look at a game. */
export interface View {
  panel: HTMLElement[];
  /** Whether the arrow keys step through the moves. */
  canStep?: boolean;
  /** Called for each new position, once its stones are drawn. `signal` ends when the next comes. */
  show(signal: AbortSignal): Promise<void>;
  press(column: number): unknown;
  /** What it adds to the page's address. */
  address?(): Record<string, string>;
  /** Called when another view takes its place. */
  leave?(): void;
}
