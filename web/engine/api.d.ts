// Generated from crates/study/src/wire: the requests and answers of quatre's JSON API.

export type Player = "red" | "yellow";

/**
 * A position as text in any form that quatre reads, or as an array: the rows of a board, all of its cells, or moves.
 */
export type Pos = string | unknown[];

export type Result = "red" | "yellow" | "draw";

/**
 * The result of perfect play for the player to move.
 */
export type Fate = "win" | "draw" | "loss";

export type Parity = "odd" | "even";

/**
 * The fields of a request to any route of the API. A route refuses a field that it does not use.
 */
export type Request = { 
/**
 * The position, in any form that quatre reads. The default is the empty board.
 */
pos?: Pos, 
/**
 * The board's width and height, such as "8x7", or the name "five-in-a-row".
 */
size?: string, connect?: number, 
/**
 * The time limit for the request, in milliseconds.
 */
time?: number, 
/**
 * Moves to play on from `pos`.
 */
play?: string, move?: string, 
/**
 * The player whose strategy is wanted.
 */
player?: Player, level?: number, 
/**
 * A strength between the levels, in Elo above level 1.
 */
elo?: number, 
/**
 * Whether a move that cannot win leaves the opponent the most ways to go wrong.
 */
traps?: boolean, 
/**
 * Whether the swap rule applies, under which the move may be "swap".
 */
swap?: boolean, 
/**
 * How many of a game's first moves were given, and so are not judged.
 */
opening?: number, seed?: number, grade?: number, positions?: Array<Pos>, text?: string, depth?: number, points?: string, alpha_beta?: boolean, from_left?: boolean, step?: number, picture?: boolean, 
/**
 * The language of the sentences, such as "fr".
 */
lang?: string, 
/**
 * The colour of the player who began, where the position does not show it. The default is red.
 */
first?: Player, 
/**
 * How moves are written, in the request and in the answer. Without it, columns count from 1.
 */
notation?: string, 
/**
 * The form of the positions, such as "rows-up", for input that could be read in two ways.
 */
input?: string, games?: Array<Entry>, drill?: Drill, 
/**
 * The player's drills of the built-in strategy.
 */
drills?: Array<Drill>, 
/**
 * The plan that the player has followed so far.
 */
plan?: Plan, 
/**
 * The current time in seconds since 1970, from which a drill's next date is set.
 */
now?: number, };

/**
 * The fields that identify a game: its moves or position, the board's size, the length of a winning line, and who began.
 */
export type Place = { pos: string, size: string, connect: number, first: Player, };

export type Failure = { error: string, };

/**
 * An empty cell, such as "d3", on which a player would complete a line. The parity is that of the cell's row.
 */
export type Threat = { player: Player, cell: string, parity: Parity, };

/**
 * Both players' threats, and the `forbidden` cells just below them, where a stone would make a threat playable.
 */
export type Threats = { threats: Array<Threat>, forbidden: Array<string>, };

export type Run = { player: Player, cells: Array<string>, extensible: boolean, points: number, };

export type Step = { move: string, player: Player, ply: number, pos: string, };

export type Board = { width: number, height: number, fen: string, 
/**
 * The position before the first move in `steps`, written as for `pos`.
 */
start: string, steps: Array<Step>, 
/**
 * The stones of each column, from the bottom up.
 */
stones: Array<Array<Player>>, last: string | null, mover: Player, legal: Array<boolean>, result: Result | null, winning: Array<string>, runs: Array<Run>, points: number, picture: string | null, pos: string, size: string, connect: number, first: Player, threats: Array<Threat>, forbidden: Array<string>, };

/**
 * The score of each column, in the form in which Pascal Pons's online solver answers.
 */
export type Solved = { pos: string, score: Array<number>, };

export type Finding = { score: number | null, lower: number, upper: number, result: Fate | null, text: string | null, };

/**
 * The chances of a win, a draw and a loss, in thousandths. They are estimates, unless one of them is 1000.
 */
export type Chances = { win: number, draw: number, loss: number, };

export type Candidate = { best: boolean, estimate: number | null, chances: Chances | null, score: number | null, lower: number, upper: number, result: Fate | null, text: string | null, };

export type Analysis = { columns: Array<Candidate | null>, chances: Chances | null, solved: boolean, score: number | null, lower: number, upper: number, result: Fate | null, text: string | null, };

export type Choice = { move: string, line: Array<string>, text: string, };

export type Verdict = "forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed win";

export type Judgement = { ply: number, player: Player, move: string, before: number, after: number, best: Array<string>, verdict: Verdict, note: string | null, };

export type Estimate = { ply: number, player: Player, move: string, chances: Chances, verdict: Verdict, 
/**
 * Whether this move was judged by proven results, and not by estimated chances.
 */
proven: boolean, note: string | null, };

export type Accuracy = { red: number | null, yellow: number | null, };

export type Review = { game: string, result: Result | null, opening: number, unsolved: number, estimates: Array<Estimate>, moves: Array<Judgement>, turning_point: number | null, summary: string, accuracy: Accuracy, };

export type Stone = { player: Player, cell: string, };

export type Played = { move: string, before: Result | null, keeps: boolean, keeping: Array<string>, note: string | null, };

export type Reason = { kind: string, player: Player, moves: Array<string>, fen: string, pairs: Array<Array<string>>, claimed: Array<string>, cells: Array<string>, };

/**
 * The threats that decide a won game: their cells and lines, and the `moves` that lead there after the `Reason`'s moves.
 */
export type Cause = { kind: string, moves: Array<string>, cells: Array<string>, lines: Array<Array<string>>, };

/**
 * One picture that beats every defence: a digit for each cell, in `rows` from the top. A 9 stands for no digit.
 */
export type Plan = { player: Player, wins: boolean, rows: Array<string>, sentences: Array<string>, };

/**
 * The move to play, and the plan that names it if there is one.
 */
export type Guide = { move: string, plan: Plan | null, };

/**
 * How much of the built-in strategy a player has learnt, the drill to ask `next`, and that drill's plan if it has one.
 */
export type Repertoire = { learnt: number, entries: number, next: Drill | null, plan: Plan | null, };

export type Explanation = { fen: string, result: Result | null, score: number | null, text: string, details: string, cause: Cause | null, only: string | null, 
/**
 * The cells of the winner's stones that the win depends on.
 */
mattering: Array<string>, line: Array<string>, stones: Array<Stone>, played: Played | null, reason: Reason | null, 
/**
 * The plan that the sentences give in place of the best line.
 */
plan: Plan | null, threats: Array<Threat>, forbidden: Array<string>, };

export type Problem = { position: string, mover: Player, goal: Fate, solution: string, grade: number, reason: string, };

export type Puzzle = { pos: string, size: string, connect: number, first: Player, position: string, mover: Player, goal: Fate, solution: string, grade: number, reason: string, };

/**
 * The value of a node in a Min-Max tree: a number of points, or words such as "a win for Max in 2".
 */
export type Worth = number | string;

export type Turn = "Max" | "Min";

export type NodeKind = "leaf" | "exact" | "at least" | "at most" | "cut";

export type TreeNode = { move: string | null, turn: Turn, kind: NodeKind, value: Worth | null, chosen: boolean, 
/**
 * The node's number in the order of visits. A node that alpha-beta cut has no `visit`, `alpha` or `beta`.
 */
visit?: number, alpha?: Worth, beta?: Worth, 
/**
 * For a node that alpha-beta cut, the number of nodes that the cut saved.
 */
saved?: number, children: Array<TreeNode>, };

export type Tree = { fen: string, max: Player, line: Array<string>, nodes: number, saved: number, root: TreeNode, };

/**
 * One step of a Min-Max search, explained in words.
 */
export type Lesson = { steps: number, text: string, 
/**
 * The moves from the root to the node that this step is about.
 */
path: Array<string>, 
/**
 * The number of nodes that the search has visited so far.
 */
visits: number, 
/**
 * Whether this step gives the node its value, rather than entering the node.
 */
valued: boolean, };

/**
 * A game for the coach to judge, with the side that the coached player had.
 */
export type Entry = { side: Player, 
/**
 * The number of opening moves that the players were given, which are not judged.
 */
opening?: number, 
/**
 * The time at which the game began, in milliseconds since 1970.
 */
time?: number, pos: string, size: string, connect: number, first: Player, };

export type Habit = { kind: string, made: number, chances: number, text: string, advice: string, };

/**
 * An opening position where the player often goes wrong. `text` omits the right moves, `keeping`, since a drill asks them.
 */
export type Slip = { made: number, reached: number, keeping: Array<string>, text: string, pos: string, size: string, connect: number, first: Player, };

/**
 * A position that the player must practise, with its right answers. `due` and `seen` are in seconds since 1970.
 */
export type Drill = { kind: string, answers: Array<string>, streak: number, due: number, seen: number, pos: string, size: string, connect: number, first: Player, };

export type Coaching = { games: number, summary: string, habits: Array<Habit>, openings: Array<Slip>, drills: Array<Drill>, };

export type Drilled = { right: boolean, drill: Drill, };

export type Practised = { keeps: boolean, reply: string | null, };

export type PuzzleScore = { solved: number, tried: number, streak: number, };

/**
 * A player's saved progress: drills, games and scores.
 */
export type Logbook = { 
/**
 * The version of the logbook's format.
 */
logbook: number, drills: Array<Drill>, 
/**
 * The drills of the built-in strategy.
 */
repertoire: Array<Drill>, games: Array<Entry>, puzzles: PuzzleScore, 
/**
 * The player's longest run of moves that kept the win, in practice against the engine.
 */
practice: number, 
/**
 * What only the web page reads: its settings, and its games with their variations.
 */
page: unknown, };

export type Standing = { engine: string, elo: number, elo_low: number, elo_high: number, wins: number, draws: number, losses: number, };

export type Standings = { games: number, distinct: number, engines: Array<Standing>, };

export type Found = { line: number, players: [string, string] | null, result: Result | null, forfeit: string | null, opening: number, pos: string, size: string, connect: number, first: Player, };

export type Reading = { count: number, games: Array<Found>, problems: Array<string>, standings: Standings | null, progress: Logbook | null, };

export type Scored = { pos: string, score: number, columns: Array<number | null>, } | { pos: string, error: string, };

export type Batch = { results: Array<Scored>, };

/**
 * What a strategy does in one position: the column to play, counted from 1, or the index of the diagram to follow.
 */
export type Branch = string | number;

/**
 * A way to win, or to hold a draw, against every defence. All moves count from 1, and begin on the empty board.
 */
export type Strategy = { version: number | null, size: string, connect: number | null, 
/**
 * The colour of the player who began, which is red by default.
 */
first: Player | null, position: string, player: Player, goal: Fate, 
/**
 * The entries, by the moves that lead to their positions.
 */
branches: { [key in string]: Branch }, 
/**
 * The plans, each as rows of digits from the top.
 */
diagrams: Array<Array<string>>, 
/**
 * How long the search has looked for each plan, in all of its runs.
 */
effort: number | null, 
/**
 * The whole strategy in pictures and sentences.
 */
text: string | null, };

/** The types of the request and the answer, for each route of the API. */
export type Routes = { solve: [Request, Solved], position: [Request, Board], analyse: [Request, Analysis], move: [Request, Choice], explain: [Request, Explanation], plan: [Request, Strategy], review: [Request, Review], batch: [Request, Batch], read: [Request, Reading], puzzle: [Request, Puzzle], tree: [Request, Tree], lesson: [Request, Lesson], coach: [Request, Coaching], drill: [Request, Drilled], practise: [Request, Practised], guide: [Request, Guide], repertoire: [Request, Repertoire], };
