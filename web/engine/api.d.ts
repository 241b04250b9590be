/** The requests and answers of quatre's JSON API. Moves are text, with columns from 1. */

export type Player = "red" | "yellow";
export type Result = Player | "draw";

/** A position in any form that quatre reads. Without `pos` it is the empty board. */
export interface Place {
  pos?: string;
  /** Such as "8x7". */
  size?: string;
  connect?: number;
}

export interface Common extends Place {
  /** Moves to play on from `pos`. */
  play?: string;
  /** The most milliseconds to spend. */
  time?: number;
}

export interface Threat {
  player: Player;
  /** Such as "d3". */
  cell: string;
  parity: "odd" | "even";
}

export interface Run {
  player: Player;
  cells: string[];
  extensible: boolean;
  points: number;
}

export interface Board extends Required<Place> {
  width: number;
  height: number;
  fen: string;
  /** The `pos` before the first of `steps`. */
  start: string;
  steps: { move: string; player: Player; ply: number; pos: string }[];
  /** For each column, its stones from the bottom. */
  stones: Player[][];
  last: string | null;
  mover: Player;
  legal: boolean[];
  result: Result | null;
  winning: string[];
  threats: Threat[];
  forbidden: string[];
  runs: Run[];
  points: number;
  picture: string | null;
}

export interface Finding {
  score: number | null;
  lower: number;
  upper: number;
  result: "win" | "draw" | "loss" | null;
  text: string | null;
}

/** In thousandths. They are estimates, unless one of them is 1000. */
export interface Chances {
  win: number;
  draw: number;
  loss: number;
}

export interface Analysis extends Finding {
  columns: (
    (Finding & { best: boolean; estimate: number | null; chances: Chances | null }) | null
  )[];
  chances: Chances | null;
  solved: boolean;
}

export interface Judgement {
  ply: number;
  player: Player;
  move: string;
  before: number;
  after: number;
  best: string[];
  verdict: "forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed win";
  note: string | null;
}

export interface Review {
  game: string;
  result: Result | null;
  opening: number;
  unsolved: number;
  estimates: { ply: number; player: Player; move: string; chances: Chances }[];
  moves: Judgement[];
  turning_point: number | null;
  summary: string;
  accuracy: Record<Player, number | null>;
}

export interface Explanation {
  fen: string;
  result: Result | null;
  score: number | null;
  text: string;
  threats: Threat[];
  forbidden: string[];
  line: string[];
  stones: { player: Player; cell: string }[];
  played: {
    move: string;
    before: Result | null;
    keeps: boolean;
    keeping: string[];
    note: string | null;
  } | null;
  reason: {
    kind: string;
    player: Player;
    moves: string[];
    fen: string;
    pairs: string[][];
    claimed: string[];
    cells: string[];
  } | null;
}

export interface Puzzle extends Required<Place> {
  mover: Player;
  goal: "win" | "draw";
  solution: string;
  grade: number;
  reason: string;
}

export interface TreeNode {
  move: string | null;
  turn: "Max" | "Min";
  kind: "leaf" | "exact" | "at least" | "at most" | "cut";
  value: number | string | null;
  chosen: boolean;
  /** These three are missing where the node was cut. */
  visit?: number;
  alpha?: number | string;
  beta?: number | string;
  children: TreeNode[];
}

export interface Tree {
  fen: string;
  max: Player;
  line: string[];
  nodes: number;
  saved: number;
  root: TreeNode;
}

export interface Standing {
  engine: string;
  elo: number;
  elo_low: number;
  elo_high: number;
  wins: number;
  draws: number;
  losses: number;
}

export interface Found extends Required<Place> {
  line: number;
  players: [string, string] | null;
  result: Result | null;
  forfeit: string | null;
}

export interface Reading {
  count: number;
  games: Found[];
  problems: string[];
  standings: { games: number; engines: Standing[] } | null;
}

export type Scored =
  { pos: string; score: number; columns: (number | null)[] } | { pos: string; error: string };

/** For each route, its request and its answer. */
export interface Routes {
  solve: [Common, { pos: string; score: number[] }];
  position: [Common & { points?: string; picture?: boolean }, Board];
  analyse: [Common, Analysis];
  move: [
    Common & { level?: number; seed?: number },
    { move: string; line: string[]; text: string },
  ];
  explain: [Common & { move?: string }, Explanation];
  review: [Common, Review];
  batch: [Common & { positions: string[] }, { results: Scored[] }];
  read: [Common & { text: string }, Reading];
  puzzle: [Common & { seed?: number; grade?: number }, Puzzle];
  tree: [Common & { depth?: number; points?: string; alpha_beta?: boolean }, Tree];
}
