// Generated from crates/study/src/wire.rs: the requests and answers of quatre's JSON API.

export type Player = "red" | "yellow";

export type Result = "red" | "yellow" | "draw";

/**
 * How it ends for the mover.
 */
export type Fate = "win" | "draw" | "loss";

export type Parity = "odd" | "even";

/**
 * The fields of any route's request. A route refuses those that it has no use for.
 */
export type Request = { 
/**
 * A position in any form that quatre reads. Without it, the empty board.
 */
pos?: string, 
/**
 * Such as "8x7".
 */
size?: string, connect?: number, 
/**
 * The most milliseconds to spend.
 */
time?: number, 
/**
 * Moves to play on from `pos`.
 */
play?: string, move?: string, level?: number, seed?: number, grade?: number, positions?: Array<string>, text?: string, depth?: number, points?: string, alpha_beta?: boolean, from_left?: boolean, step?: number, picture?: boolean, 
/**
 * The language of the sentences, such as "fr".
 */
lang?: string, 
/**
 * The colour by which the sentences call the first player. In all other fields, that is red.
 */
first?: Player, 
/**
 * How moves are written, in the request and in the answer. Without it, columns count from 1.
 */
notation?: string, 
/**
 * What the positions are, where they could be read in two ways, such as "rows-up".
 */
input?: string, games?: Array<Entry>, drill?: Drill, 
/**
 * Seconds since 1970.
 */
now?: number, };

/**
 * The fields with which a request names a game.
 */
export type Place = { pos: string, size: string, connect: number, };

export type Failure = { error: string, };

/**
 * Its cell is named like "d3".
 */
export type Threat = { player: Player, cell: string, parity: Parity, };

/**
 * The threats, and the cells to stay out of.
 */
export type Threats = { threats: Array<Threat>, forbidden: Array<string>, };

export type Run = { player: Player, cells: Array<string>, extensible: boolean, points: number, };

export type Step = { move: string, player: Player, ply: number, pos: string, };

export type Board = { width: number, height: number, fen: string, 
/**
 * The `pos` before the first of `steps`.
 */
start: string, steps: Array<Step>, 
/**
 * For each column, its stones from the bottom.
 */
stones: Array<Array<Player>>, last: string | null, mover: Player, legal: Array<boolean>, result: Result | null, winning: Array<string>, runs: Array<Run>, points: number, picture: string | null, pos: string, size: string, connect: number, threats: Array<Threat>, forbidden: Array<string>, };

/**
 * As Pascal Pons's site answers.
 */
export type Solved = { pos: string, score: Array<number>, };

export type Finding = { score: number | null, lower: number, upper: number, result: Fate | null, text: string | null, };

/**
 * In thousandths. They are estimates, unless one of them is 1000.
 */
export type Chances = { win: number, draw: number, loss: number, };

export type Candidate = { best: boolean, estimate: number | null, chances: Chances | null, score: number | null, lower: number, upper: number, result: Fate | null, text: string | null, };

export type Analysis = { columns: Array<Candidate | null>, chances: Chances | null, solved: boolean, score: number | null, lower: number, upper: number, result: Fate | null, text: string | null, };

export type Choice = { move: string, line: Array<string>, text: string, };

export type Verdict = "forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed win";

export type Judgement = { ply: number, player: Player, move: string, before: number, after: number, best: Array<string>, verdict: Verdict, note: string | null, };

export type Estimate = { ply: number, player: Player, move: string, chances: Chances, verdict: Verdict, 
/**
 * Whether the verdict rests on proven results.
 */
proven: boolean, note: string | null, };

export type Accuracy = { red: number | null, yellow: number | null, };

export type Review = { game: string, result: Result | null, opening: number, unsolved: number, estimates: Array<Estimate>, moves: Array<Judgement>, turning_point: number | null, summary: string, accuracy: Accuracy, };

export type Stone = { player: Player, cell: string, };

export type Played = { move: string, before: Result | null, keeps: boolean, keeping: Array<string>, note: string | null, };

export type Reason = { kind: string, player: Player, moves: Array<string>, fen: string, pairs: Array<Array<string>>, claimed: Array<string>, cells: Array<string>, };

/**
 * What decides a won game: the cells that win and their lines, after the `moves` that follow the reason's.
 */
export type Cause = { kind: string, moves: Array<string>, cells: Array<string>, lines: Array<Array<string>>, };

export type Explanation = { fen: string, result: Result | null, score: number | null, text: string, details: string, cause: Cause | null, only: string | null, 
/**
 * The winner's stones that the win rests on.
 */
mattering: Array<string>, line: Array<string>, stones: Array<Stone>, played: Played | null, reason: Reason | null, threats: Array<Threat>, forbidden: Array<string>, };

export type Problem = { position: string, mover: Player, goal: Fate, solution: string, grade: number, reason: string, };

export type Puzzle = { pos: string, size: string, connect: number, position: string, mover: Player, goal: Fate, solution: string, grade: number, reason: string, };

/**
 * Points, or words such as "win in 2".
 */
export type Worth = number | string;

export type Turn = "Max" | "Min";

export type NodeKind = "leaf" | "exact" | "at least" | "at most" | "cut";

export type TreeNode = { move: string | null, turn: Turn, kind: NodeKind, value: Worth | null, chosen: boolean, 
/**
 * This, `alpha` and `beta` are missing where the node was cut.
 */
visit?: number, alpha?: Worth, beta?: Worth, 
/**
 * Where the node was cut, the nodes that this saved.
 */
saved?: number, children: Array<TreeNode>, };

export type Tree = { fen: string, max: Player, line: Array<string>, nodes: number, saved: number, root: TreeNode, };

/**
 * One step of Min-Max, in words.
 */
export type Lesson = { steps: number, text: string, 
/**
 * The moves to the node that it is about.
 */
path: Array<string>, 
/**
 * How many nodes have been visited.
 */
visits: number, 
/**
 * Whether this step gives the node its value.
 */
valued: boolean, };

/**
 * A game, and the side that the player had.
 */
export type Entry = { side: Player, 
/**
 * How many moves were given.
 */
opening?: number, 
/**
 * When it began, in milliseconds since 1970.
 */
time?: number, pos: string, size: string, connect: number, };

export type Habit = { kind: string, made: number, chances: number, text: string, advice: string, };

/**
 * An opening that goes wrong. Its `text` leaves out the `keeping` moves, which a drill asks for.
 */
export type Slip = { made: number, reached: number, keeping: Array<string>, text: string, pos: string, size: string, connect: number, };

/**
 * Its times are seconds since 1970.
 */
export type Drill = { kind: string, answers: Array<string>, streak: number, due: number, seen: number, pos: string, size: string, connect: number, };

export type Coaching = { games: number, summary: string, habits: Array<Habit>, openings: Array<Slip>, drills: Array<Drill>, };

export type Drilled = { right: boolean, drill: Drill, };

export type Practised = { keeps: boolean, reply: string | null, };

export type PuzzleScore = { solved: number, tried: number, streak: number, };

/**
 * A player's progress.
 */
export type Logbook = { 
/**
 * The version.
 */
logbook: number, drills: Array<Drill>, games: Array<Entry>, puzzles: PuzzleScore, 
/**
 * The most moves in a row that kept the win.
 */
practice: number, };

export type Standing = { engine: string, elo: number, elo_low: number, elo_high: number, wins: number, draws: number, losses: number, };

export type Standings = { games: number, distinct: number, engines: Array<Standing>, };

export type Found = { line: number, players: [string, string] | null, result: Result | null, forfeit: string | null, opening: number, 
/**
 * The colour that the text gives the first player.
 */
first: Player, pos: string, size: string, connect: number, };

export type Reading = { count: number, games: Array<Found>, problems: Array<string>, standings: Standings | null, progress: Logbook | null, };

export type Scored = { pos: string, score: number, columns: Array<number | null>, } | { pos: string, error: string, };

export type Batch = { results: Array<Scored>, };

/**
 * For each route, its request and its answer.
 */
export type Routes = { solve: [Request, Solved], position: [Request, Board], analyse: [Request, Analysis], move: [Request, Choice], explain: [Request, Explanation], review: [Request, Review], batch: [Request, Batch], read: [Request, Reading], puzzle: [Request, Puzzle], tree: [Request, Tree], lesson: [Request, Lesson], coach: [Request, Coaching], drill: [Request, Drilled], practise: [Request, Practised], };
