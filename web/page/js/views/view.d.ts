import type { Place } from "../../../engine/api.d.ts";
import type { BoardView } from "../board.js";
import type { Game } from "../game.js";

/** What a view works with. */
export interface App {
  game: Game;
  board: BoardView;
  /** Shows the present position afresh. */
  refresh(): void;
  /** Goes to a view, with another game and a wish that the view understands. */
  open(name: string, how?: { place?: Partial<Place>; wish?: string }): Promise<void>;
}

/** One way to look at the game. */
export interface View {
  panel: HTMLElement[];
  /** Whether the arrow keys step through the moves. */
  canStep?: boolean;
  /** Called for each new position, once its stones are drawn. `signal` ends when the next comes. */
  show(signal: AbortSignal): Promise<void>;
  press(column: number): unknown;
}
