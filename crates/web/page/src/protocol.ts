// Generated from ../../src by `RTG_WRITE_PROTOCOL=1 cargo test -p rtg-web`.

export type Action = { direction: 'up' | 'down', items: Array<number>, } | { robot: number, heading: Heading, };

export type Attempt = Action | { key: string, };

export type Bar = { name: string, 
/**
 * What the name means.
 */
about: string, states: number, text: string, 
/**
 * Whether the work was cut short, so that the whole would be more.
 */
isStopped: boolean, };

export type Change = { "type": "firstLine", "value": string } | { "type": "floors", "value": number } | { "type": "part", "value": 1 | 2 | null } | { "type": "tool", "value": string } | { "type": "showAnswers" };

export type Checked = { report: Prose, notes: Array<string>, 
/**
 * A log has no replay, and neither has a puzzle or a path that is too large to draw.
 */
replay: Replay | null, 
/**
 * The line of a log that shows its fault.
 */
falseLine: Place | null, };

export type Compared = { 
/**
 * What the searches that finished have found.
 */
summary: string, groups: Array<Group>, };

export type Counted = { bars: Array<Bar>, caption: string, };

export type Frame = { action: Action | null, caption: string, 
/**
 * Each item's floor and then the elevator's; or each robot's cell, counted row by row.
 */
places: Array<number>, 
/**
 * A vault's keys that have been collected.
 */
held: string, 
/**
 * The items that break a rule here, or the cell that is in the way.
 */
atFault: Array<number>, };

export type Group = { title: string, 
/**
 * Which search did least, and why.
 */
lesson: string, 
/**
 * The searches that finished, the best first, and then those that did not.
 */
bars: Array<Bar>, };

export type Heading = "up" | "down" | "left" | "right";

export type Outcome = { steps: number | null, 
/**
 * The steps, or why there are none.
 */
text: string, };

export type Overview = { kind: 'facility' | 'vault', parts: (1 | 2)[], notes: Array<string>, 
/**
 * A facility's rules, with their defaults filled in.
 */
rules: { floors: number, capacity: number } | null, 
/**
 * Two texts have the same identity exactly if the moves played on one also apply to the other.
 */
identity: string, 
/**
 * The ways in which a list or a log may write its positions.
 */
listFormats: Array<string>, };

export type Paragraph = { pieces: Array<Piece>, 
/**
 * Whether it is prose. A row of a picture has to stay on one line.
 */
wraps: boolean, };

export type Piece = { tone: string, text: string, 
/**
 * A button to show in place of the text.
 */
remedy: Remedy | null, };

export type Place = { line: number, column: number, before: string, marked: string, after: string, };

export type Playthrough = { scene: Scene, frames: Array<Frame>, 
/**
 * How many of the steps were played, rather than planned.
 */
played: number, 
/**
 * Whether the played steps reach the goal.
 */
isSolved: boolean, 
/**
 * The rule that the last attempt broke, if it broke one.
 */
refusal: Refusal | null, 
/**
 * The frames of that attempt, from where it began to what stops it.
 */
stumble: Array<Frame>, 
/**
 * The verdict on the last move, or on the whole game once that is over.
 */
feedback: Prose | null, };

export type Prose = Array<Paragraph>;

export type Question = { request: Request, hidesAnswers: boolean, };

export type Refusal = { message: string, help: string | null, place: Place | null, remedies: Array<Remedy>, };

export type Remedy = { label: string, change: Change, };

export type Replay = { scene: Scene, 
/**
 * The path as far as it is legal, and then an illegal move if it has one.
 */
yours: Array<Frame>, 
/**
 * The path up to the move that went wrong, and from there a best way to the goal.
 */
better: Array<Frame> | null, 
/**
 * The number of steps that the two paths have in common.
 */
fork: number, 
/**
 * The frame after the move that went wrong, or else the last one.
 */
blamed: number, };

export type Reply = { "type": "decode", "value": string } | { "type": "read", "value": Overview } | { "type": "solve", "value": Outcome } | { "type": "plans", "value": string | null } | { "type": "play", "value": Playthrough } | { "type": "share", "value": Shared } | { "type": "check", "value": Checked } | { "type": "log", "value": Checked } | { "type": "explain", "value": Prose } | { "type": "interview", "value": Turn } | { "type": "count", "value": Counted } | { "type": "compare", "value": Compared } | { "type": "watch", "value": Searches };

export type Request = { "type": "decode" } | { "type": "read", source: Source, } | { "type": "solve", source: Source, } | { "type": "plans", source: Source, } | { "type": "play", source: Source, moves: Array<Attempt>, withPlan: boolean, } | { "type": "share", source: Source, played: Array<Action>, } | { "type": "check", source: Source, list: string, formats: Array<string>, } | { "type": "log", source: Source, answer: string, formats: Array<string>, } | { "type": "explain", source: Source, number: string, } | { "type": "interview", source: Source, replies: Array<string>, } | { "type": "count", source: Source, } | { "type": "compare", source: Source, } | { "type": "watch", source: Source, };

export type Run = { name: string, 
/**
 * A frame for each state, with g, h, f and the waiting states in its caption.
 */
frames: Array<Frame>, 
/**
 * The sentence that is shown at the last frame.
 */
ending: string, };

export type Scene = { "kind": "facility", floors: number, items: Array<SceneItem>, } | { "kind": "vault", rows: Array<string>, };

export type SceneItem = { name: string, label: string, kind: 'generator' | 'microchip', };

export type Searches = { scene: Scene, runs: Array<Run>, 
/**
 * What h is, and what it does for A*.
 */
lesson: string, };

export type Shared = { source: Source, played: Array<Action>, };

export type Source = { text: string, floors: number | null, capacity: number | null, extraPairs: number, part: 1 | 2, };

export type Turn = { "type": "question", number: number, text: string, } | { "type": "report", report: Prose, };
