// Generated from protocol/shapes and protocol/schema.py by `npm run types`. Do not edit.

export type WithId<T> = T & {id: string};

export type Shape =
  | ServerFrame
  | About
  | AboutForPlayers
  | BarredMove
  | Bench
  | Binned
  | Bookmark
  | Card
  | CardRow
  | CardSum
  | Character
  | Choice
  | Choices
  | Clock
  | Combat
  | Commands
  | Compendium
  | CompendiumEntry
  | CompendiumKind
  | CompendiumRow
  | Condition
  | Crafting
  | Creation
  | Description
  | DiceKey
  | Die
  | Draw
  | Encounter
  | Encounters
  | Entry
  | EntryFact
  | Evening
  | Field
  | Gauge
  | Gloss
  | Goods
  | Handout
  | Health
  | Heroes
  | History
  | Input
  | IntoPlay
  | Item
  | Journal
  | LastRecap
  | Legend
  | Location
  | Look
  | LookUp
  | Macro
  | MapDoor
  | MapFigure
  | MapHeading
  | MapLight
  | MapPlan
  | MapPoint
  | MapThing
  | MapTile
  | MapUnit
  | MapView
  | Maps
  | Material
  | MonsterGroup
  | Move
  | MoveChoice
  | MoveOption
  | MoveTarget
  | MoveTargets
  | Moves
  | Obstacle
  | OutcomeOdds
  | PageHeading
  | Pause
  | People
  | Pickable
  | Picture
  | Pile
  | Place
  | PlaceHeading
  | Planned
  | PlannedEncounter
  | PlannedFigure
  | Preview
  | Prose
  | ProseNode
  | Question
  | Reach
  | ReadyMade
  | Recipe
  | Result
  | Roll
  | Route
  | Seat
  | SeatAsk
  | SeatOffer
  | Session
  | Shop
  | Sighting
  | Site
  | Stage
  | StoryEvent
  | TableHeading
  | There
  | Trade
  | TradeSide
  | Turn
  | View
  | Ware
  | Who
  | Working
  | You;
export type ServerFrame =
  | WelcomeFrame
  | EntryFrame
  | AckFrame
  | RefusedFrame
  | ResultFrame
  | PresenceFrame
  | WaitingFrame
  | AsksFrame
  | ReachFrame
  | PointingFrame;

export interface WelcomeFrame {
  type: "welcome";
  seat: string;
  role: "gm" | "player" | "spectator";
  token: string;
  seq: number;
  view: View;
  session?: string;
  online?: string[];
  gap?: {
    after?: number;
    before?: number;
  };
  asks?: SeatAsk[];
  reach?: Reach;
}
/**
 * All that a seat may know of the present. Ignore sections and keys that are not here.
 */
export interface View {
  binned_bookmarks?: {
    [k: string]: Binned;
  };
  binned_encounters?: {
    [k: string]: Binned;
  };
  binned_handouts?: {
    [k: string]: Binned;
  };
  binned_macros?: {
    [k: string]: Binned;
  };
  binned_notes?: {
    [k: string]: Binned;
  };
  binned_pages?: {
    [k: string]: Binned;
  };
  binned_places?: {
    [k: string]: Binned;
  };
  binned_plans?: {
    [k: string]: Binned;
  };
  binned_tables?: {
    [k: string]: Binned;
  };
  bookmarks?: {
    [k: string]: Bookmark;
  };
  can: {
    [k: string]: string[];
  };
  characters: {
    [k: string]: Character;
  };
  clocks?: {
    [k: string]: Clock;
  };
  combat?: Combat;
  crafting?: Crafting;
  dice: DiceKey;
  draws?: {
    [k: string]: Draw;
  };
  encounters?: {
    [k: string]: Encounter;
  };
  evening?: Evening;
  handouts?: {
    [k: string]: Handout;
  };
  journal?: Journal;
  macros?: {
    [k: string]: Macro;
  };
  map?: MapView;
  notes?: {
    [k: string]: Prose;
  };
  obstacles?: {
    [k: string]: Obstacle;
  };
  options: {
    [k: string]: boolean | number | string;
  };
  pause?: Pause;
  piles?: {
    [k: string]: Pile;
  };
  place?: Place;
  places?: {
    [k: string]: PlaceHeading;
  };
  questions?: {
    [k: string]: Question;
  };
  scene?: Prose;
  seats: {
    [k: string]: Seat;
  };
  session: Session;
  shops?: {
    [k: string]: Shop;
  };
  stash?: Goods;
  tables?: {
    [k: string]: TableHeading;
  };
  trades?: {
    [k: string]: Trade;
  };
  you: You;
}
/**
 * What was forgotten or replaced, and the entry that did it.
 */
export interface Binned {
  name: string;
  seq: number;
}
export interface Bookmark {
  hidden?: boolean;
  name: string;
  seq: number;
}
export interface Character {
  away?: boolean;
  coins?: {
    [k: string]: number;
  };
  conditions?: {
    [k: string]: Condition;
  };
  dead?: boolean;
  description?: string;
  description_nodes?: ProseNode[];
  description_source?: string;
  extra?: {
    [k: string]: string;
  };
  health: Health;
  hidden?: boolean;
  items?: {
    [k: string]: Item;
  };
  kind: string;
  load?: Gauge;
  locations?: {
    [k: string]: Location;
  };
  name: string;
  person?: string;
  picture?: Picture;
  pools?: {
    [k: string]: Gauge;
  };
  seat?: string;
  sheet?: Sheet;
  side: string;
}
export interface Condition {
  boon?: boolean;
  description?: string;
  name: string;
  turns?: number;
}
export interface ProseNode {
  children?: (ProseNode | string)[];
  header?: boolean;
  id?: string;
  level?: number;
  noun?: string;
  number?: number;
  text?: string;
  type: string;
  url?: string;
}
export interface Health {
  max?: number;
  now?: number;
  word: string;
}
export interface Item {
  charges?: number;
  description?: string;
  description_nodes?: ProseNode[];
  extra?: {
    [k: string]: string;
  };
  guise?: string;
  kind: string;
  name: string;
  picture?: Picture;
  quality?: number;
  quantity: number;
  stats?: {
    [k: string]: number | string;
  };
  unidentified?: boolean;
  use?: {
    [k: string]: string;
  };
  value?: string;
  worn?: boolean;
}
export interface Picture {
  digest: string;
  height: number;
  media_type: string;
  width: number;
}
export interface Gauge {
  max: number;
  now: number;
}
export interface Location {
  armour?: number;
  disabled?: boolean;
  durability?: Gauge;
  max: number;
  name: string;
  now: number;
  wounds?: number;
}
export interface Sheet {
  [k: string]: {
    [k: string]: number | string;
  };
}
export interface Clock {
  fixed?: boolean;
  hidden?: boolean;
  max: number;
  name: string;
  now: number;
}
export interface Combat {
  order: string[];
  round: number;
  spotlight?: boolean;
  turn: Turn;
}
/**
 * Empty while a hidden combatant acts.
 */
export interface Turn {
  actions?: number;
  character?: string;
  id?: string;
}
export interface Crafting {
  attributes?: {
    [k: string]: string;
  };
  benches?: {
    [k: string]: Bench;
  };
  materials?: {
    [k: string]: Material;
  };
  order?: string[];
  sites?: {
    [k: string]: Site;
  };
}
export interface Bench {
  earlier_recipes?: number;
  holds: {
    [k: string]: number;
  };
  knows: string[];
  recipe_order: string[];
  recipes: {
    [k: string]: Recipe;
  };
  to_name?: string[];
  tried: string[];
  working?: Working;
}
export interface Recipe {
  ingredients: {
    [k: string]: number;
  };
  result: string;
}
export interface Working {
  chance: number;
  description?: string;
  name: string;
}
export interface Material {
  attributes?: {
    [k: string]: number;
  };
  description?: string;
  discovered?: boolean;
  name: string;
  rarity?: string;
  unnamed?: boolean;
  use?: {
    [k: string]: string;
  };
  value?: string;
}
export interface Site {
  amount?: string;
  hidden?: boolean;
  left?: number;
  materials?: string[];
  name: string;
  needs?: string;
}
export interface DiceKey {
  algorithm: string;
  epoch: number;
  key_hash: string;
  rehearsal?: boolean;
}
export interface Draw {
  monsters: string[];
  result: string;
  table: string;
}
export interface Encounter {
  monsters: string[];
  name: string;
}
export interface Evening {
  began: number;
  ended?: number;
  number: number;
  recap?: LastRecap;
}
export interface LastRecap {
  edited?: number;
  evening: number;
}
export interface Handout {
  everyone?: boolean;
  name: string;
  nodes: ProseNode[];
  picture?: Picture;
  seats?: string[];
  source?: string;
  text: string;
}
export interface Journal {
  count: number;
  pages: {
    [k: string]: PageHeading;
  };
}
export interface PageHeading {
  author: string;
  editor?: string;
  name: string;
  revision: number;
}
export interface Macro {
  dice: string;
  show?: string;
}
/**
 * Tiles are by `COLUMN,ROW`. A mask is base64 of 32 by 32 bits, row by row, low bit first.
 */
export interface MapView {
  blank?: boolean;
  dark?: boolean;
  doors: {
    [k: string]: MapDoor;
  };
  entrance?: number[];
  figures: {
    [k: string]: MapFigure;
  };
  fog?: boolean;
  height: number;
  name: string;
  revision?: number;
  seen?: {
    [k: string]: string;
  };
  sight: {
    [k: string]: string;
  };
  things: {
    [k: string]: MapThing;
  };
  tile_squares: number;
  tiles: {
    [k: string]: string;
  };
  unit?: MapUnit;
  width: number;
}
/**
 * Its ends are in 64ths of a square. `x` and `y` are the square by which commands name it.
 */
export interface MapDoor {
  locked?: boolean;
  open?: boolean;
  secret?: boolean;
  x: number;
  x1: number;
  x2: number;
  y: number;
  y1: number;
  y2: number;
}
/**
 * The square at its top left. The other numbers are in squares too.
 */
export interface MapFigure {
  dark_vision?: number;
  light?: number;
  size?: number;
  speed?: number;
  unseen?: boolean;
  walked?: number;
  x: number;
  y: number;
}
export interface MapThing {
  unseen?: boolean;
  x: number;
  y: number;
}
/**
 * What the system measures distance in.
 */
export interface MapUnit {
  name: string;
  per_square: number;
}
/**
 * Markdown: its text, the same as a tree, and for whoever may edit it, its source.
 */
export interface Prose {
  nodes: ProseNode[];
  source?: string;
  text: string;
}
export interface Obstacle {
  hidden?: boolean;
  name: string;
  needs?: string;
  trap?: boolean;
}
export interface Pause {
  by: string;
  reason?: string;
}
export interface Pile {
  coins?: {
    [k: string]: number;
  };
  hidden?: boolean;
  items?: {
    [k: string]: Item;
  };
  name: string;
  spoils?: boolean;
  value?: string;
}
export interface Place {
  id: string;
  name: string;
  nodes?: ProseNode[];
  notes?: Prose;
  picture?: Picture;
  source?: string;
  text?: string;
}
export interface PlaceHeading {
  name: string;
  visited?: boolean;
}
export interface Question {
  answers: string[];
  name: string;
  of: string;
  prompt: string;
  yours: boolean;
}
export interface Seat {
  muted?: boolean;
  name: string;
  role: "gm" | "player" | "spectator";
}
export interface Session {
  money: string[];
  ruleset: string;
  title: string;
}
export interface Shop {
  bids: {
    [k: string]: string;
  };
  hidden?: boolean;
  name: string;
  pays: number;
  wares: {
    [k: string]: Ware;
  };
}
export interface Ware {
  charges?: number;
  description?: string;
  description_nodes?: ProseNode[];
  extra?: {
    [k: string]: string;
  };
  guise?: string;
  kind: string;
  left?: number;
  name: string;
  picture?: Picture;
  price: string;
  quality?: number;
  quantity: number;
  stats?: {
    [k: string]: number | string;
  };
  unidentified?: boolean;
  use?: {
    [k: string]: string;
  };
  value?: string;
  worn?: boolean;
}
export interface Goods {
  coins?: {
    [k: string]: number;
  };
  items?: {
    [k: string]: Item;
  };
}
export interface TableHeading {
  deck?: boolean;
  name: string;
  size: number;
}
export interface Trade {
  sides: {
    [k: string]: TradeSide;
  };
  version: number;
}
export interface TradeSide {
  accepted?: boolean;
  coins?: {
    [k: string]: number;
  };
  items?: {
    [k: string]: Item;
  };
  name: string;
  yours?: boolean;
}
export interface You {
  name: string;
  owner?: boolean;
  role: "gm" | "player" | "spectator";
  seat: string;
}
/**
 * Someone who waits for the seat `seat`. If `away`, they have no socket just now.
 */
export interface SeatAsk {
  away?: boolean;
  code: string;
  doubts?: ("gm" | "online" | "rival")[];
  name: string;
  seat: string;
}
/**
 * The players' address, where it is not the owner's. If `down`, its tunnel has closed.
 */
export interface Reach {
  down: boolean;
  url: string;
}
export interface EntryFrame {
  type: "entry";
  seq: number;
  time: number;
  events: StoryEvent[];
  cards?: Card[];
  changes?: {
    [k: string]: any;
  };
}
/**
 * What every event has. The schema's `event` gives each type's own fields.
 */
export interface StoryEvent {
  secret?: boolean;
  text: string;
  type: string;
  [k: string]: any;
}
/**
 * One action. `text` says in words what `headline`, `manner`, `detail` and `prose` show.
 */
export interface Card {
  tone:
    | ("critical" | "death" | "failure" | "heal" | "hit" | "miss" | "plain" | "success")
    | (
        | "arrival"
        | "ask"
        | "craft"
        | "draw"
        | "emote"
        | "evening"
        | "fight"
        | "handout"
        | "loot"
        | "pause"
        | "place"
        | "quiet"
        | "reward"
        | "roll"
        | "round"
        | "talk"
        | "turn"
        | "undo"
      );
  text: string;
  headline: string;
  manner?: string;
  detail?: string;
  prose?: Prose;
  who?: Who | null;
  rows?: CardRow[];
  notes?: CardRow[];
  working?: CardSum[];
  secret?: boolean;
}
/**
 * How an event names a character, seat or thing, so that its sentence needs no state.
 *
 * An event with a hidden `Who` in a field, or in a tuple in a field, goes to the GM alone.
 */
export interface Who {
  id: string;
  name: string;
  hidden?: boolean;
}
/**
 * A line of a card: what befell `who`, or with nobody, a whole sentence.
 */
export interface CardRow {
  text: string;
  tone?:
    | ("critical" | "death" | "failure" | "heal" | "hit" | "miss" | "plain" | "success")
    | (
        | "arrival"
        | "ask"
        | "craft"
        | "draw"
        | "emote"
        | "evening"
        | "fight"
        | "handout"
        | "loot"
        | "pause"
        | "place"
        | "quiet"
        | "reward"
        | "roll"
        | "round"
        | "talk"
        | "turn"
        | "undo"
      );
  who?: Who | null;
  secret?: boolean;
}
/**
 * A line of a card's arithmetic. It has no `text` if the card's words tell it already.
 */
export interface CardSum {
  label: string;
  text?: string;
  dice?: Die[];
  secret?: boolean;
}
/**
 * One draw from the stream. `face` is always as drawn, from 1 to `sides`.
 */
export interface Die {
  draw: number;
  sides: number;
  face: number;
  dropped?: boolean;
  fudge?: boolean;
  exploded?: boolean;
  rerolled?: boolean;
  counts_as?: number | null;
  score?: number;
}
export interface AckFrame {
  type: "ack";
  id: string;
  seq: number;
  link?: string;
}
export interface RefusedFrame {
  type: "refused";
  id: string | null;
  code: string;
  message: string;
  retry?: boolean;
  seats?: SeatOffer[];
}
/**
 * A seat that can be asked for.
 */
export interface SeatOffer {
  id: string;
  name: string;
}
export interface ResultFrame {
  type: "result";
  id: string;
  result: {
    [k: string]: any;
  };
}
export interface PresenceFrame {
  type: "presence";
  online: string[];
}
export interface WaitingFrame {
  type: "waiting";
  code: string;
  seat: string;
  name: string;
  gm_online: boolean;
}
export interface AsksFrame {
  type: "asks";
  asks: SeatAsk[];
}
export interface ReachFrame {
  type: "reach";
  reach: Reach;
}
export interface PointingFrame {
  type: "pointing";
  seat: string;
  name: string;
  kind: "ping" | "ruler" | "drag" | "template" | "focus" | "clear";
  points: MapPoint[];
  figure?: string;
  shape?: "circle" | "cone" | "line";
}
/**
 * In squares.
 */
export interface MapPoint {
  x: number;
  y: number;
}
/**
 * The GM's answer. Others get only the `place`.
 */
export interface About {
  encounters: {
    [k: string]: Encounter;
  };
  place: Place;
  plan: {
    [k: string]: Planned;
  };
  text: string;
  there: There;
}
/**
 * What the GM has prepared, with the fields that its kind has in a pack.
 */
export interface Planned {
  entered?: boolean;
  kind: string;
  name: string;
  picture?: Picture;
  place?: string;
  text: string;
  [k: string]: any;
}
export interface There {
  characters: {
    [k: string]: Character;
  };
  obstacles?: {
    [k: string]: Obstacle;
  };
  piles?: {
    [k: string]: Pile;
  };
  scene?: Prose;
  shops?: {
    [k: string]: Shop;
  };
  sites?: {
    [k: string]: Site;
  };
}
export interface AboutForPlayers {
  place: Place;
  text: string;
}
export interface BarredMove {
  about?: string;
  cost?: string;
  does?: string;
  group: "answer" | "attack" | "check" | "item" | "other" | "spell" | "turn";
  id: string;
  label: string;
  minor?: boolean;
  thing?: string;
  verb?: string;
  why: string;
}
export interface Choice {
  id: string;
  label: string;
  values?: string[];
}
export interface Choices {
  choices: Choice[];
  more?: number;
  text: string;
  why?: string;
}
export interface Commands {
  commands: Description[];
  text: string;
}
/**
 * A command or query.
 */
export interface Description {
  fields: Field[];
  group: string;
  kind: "command" | "query";
  roles: ("gm" | "player" | "spectator")[];
  summary: string;
  type: string;
  usage: string[];
}
export interface Field {
  choices: boolean;
  default?: any;
  enum?: string[];
  enum_labels?: string[];
  example?: string;
  hint?: string;
  label: string;
  max_items?: number;
  max_length?: number;
  maximum?: number;
  minimum?: number;
  name: string;
  required: boolean;
  shape: "list" | "map" | "one";
  type: string;
}
export interface Compendium {
  entries: CompendiumRow[];
  kinds: CompendiumKind[];
  next?: number;
  text: string;
  total: number;
}
export interface CompendiumRow {
  id: string;
  kind: string;
  name: string;
  play?: IntoPlay;
  summary?: string;
}
/**
 * The command that puts a pack entry into play, with the fields that the entry settles.
 */
export interface IntoPlay {
  given: {
    [k: string]: string;
  };
  line: string;
  type: string;
}
export interface CompendiumKind {
  count: number;
  kind: string;
  noun: string;
}
export interface CompendiumEntry {
  description?: string;
  extra: {
    [k: string]: string;
  };
  facts: EntryFact[];
  fields: {};
  id: string;
  kind: string;
  name: string;
  play?: IntoPlay;
}
export interface EntryFact {
  label: string;
  text: string;
}
export interface Creation {
  stages: Stage[];
  text: string;
}
export interface Stage {
  about?: string;
  array?: number[];
  budget?: string;
  inputs: Input[];
  roll?: string;
  title: string;
}
export interface Input {
  about?: string;
  id: string;
  joined?: boolean;
  kind: "choice" | "list" | "number" | "text" | "tick" | "track";
  label: string;
  max?: number;
  min?: number;
  options?: Pickable[];
  value: number | string | string[];
  within?: string;
}
export interface Pickable {
  about?: string;
  cost?: string;
  id: string;
  label: string;
}
export interface Encounters {
  encounters: {
    [k: string]: PlannedEncounter;
  };
  text: string;
}
/**
 * With no `place`, it can be launched anywhere.
 */
export interface PlannedEncounter {
  groups: MonsterGroup[];
  name: string;
  place?: string;
}
export interface MonsterGroup {
  count: number;
  hidden: boolean;
  name: string;
}
export interface Entry {
  cards?: Card[];
  changes?: {};
  events: StoryEvent[];
  seq: number;
  time: number;
  type: "entry";
  void?: boolean;
}
export interface Gloss {
  about?: string;
  added?: boolean;
  checked?: boolean;
  cost?: string;
  described?: boolean;
  edit?: Input;
  group?: string;
  label: string;
  pool?: string;
  signed?: boolean;
  spare?: boolean;
  trained?: boolean;
}
export interface Heroes {
  heroes: {
    [k: string]: ReadyMade;
  };
  text: string;
}
export interface ReadyMade {
  description: string;
  name: string;
  taken?: boolean;
}
export interface History {
  entries: Entry[];
  more?: boolean;
  next?: number;
  text: string;
}
export interface Legend {
  lines: Gloss[];
  text: string;
}
export interface Look {
  drawing?: string[];
  sights: Sighting[];
  text: string;
}
/**
 * `distance` is in squares, and `direction` a point of the compass.
 */
export interface Sighting {
  dead?: boolean;
  direction?: string;
  distance?: number;
  id: string;
  kind: string;
  name: string;
  x?: number;
  y?: number;
}
export interface LookUp {
  entry: CompendiumEntry;
  text: string;
}
export interface MapHeading {
  height: number;
  name: string;
  places: string[];
  width: number;
}
/**
 * In 64ths of a square.
 */
export interface MapLight {
  radius: number;
  x: number;
  y: number;
}
export interface MapPlan {
  lights: {
    [k: string]: MapLight;
  };
  map: MapView;
  names: {
    [k: string]: string;
  };
  planned: {
    [k: string]: PlannedFigure;
  };
  text: string;
  walls: {
    [k: string]: number[];
  };
}
/**
 * What waits in the place. `at` has a square for each of the `count` that has been put.
 */
export interface PlannedFigure {
  at: number[][];
  count: number;
  hidden?: boolean;
  kind: string;
  name: string;
}
export interface MapTile {
  data: string;
  media_type: string;
  text: string;
}
export interface Maps {
  maps: {
    [k: string]: MapHeading;
  };
  text: string;
}
export interface Move {
  about?: string;
  chance?: string;
  choices?: MoveChoice[];
  command: any;
  cost?: string;
  does?: string;
  group: "answer" | "attack" | "check" | "item" | "other" | "spell" | "turn";
  id: string;
  label: string;
  minor?: boolean;
  odds?: OutcomeOdds[];
  targets?: MoveTargets;
  thing?: string;
  verb?: string;
  warning?: string;
}
export interface MoveChoice {
  id: string;
  label: string;
  options: MoveOption[];
  value: number | string;
}
export interface MoveOption {
  label: string;
  value: number | string;
}
export interface OutcomeOdds {
  outcome: string;
  percent: string;
}
export interface MoveTargets {
  among: MoveTarget[];
  field: string;
  hostile?: boolean;
  most?: number;
}
export interface MoveTarget {
  chance?: string;
  id: string;
  name: string;
  odds?: OutcomeOdds[];
  warning?: string;
}
export interface Moves {
  actor: string;
  barred: BarredMove[];
  moves: Move[];
  name: string;
  text: string;
}
export interface People {
  people: {
    [k: string]: Planned;
  };
  text: string;
}
export interface Preview {
  barred?: {
    [k: string]: string;
  };
  left: {
    [k: string]: number;
  };
  problems: string[];
  sheet: Sheet1;
  text: string;
}
export interface Sheet1 {
  [k: string]: {
    [k: string]: number | string;
  };
}
/**
 * Every result says the same in words.
 */
export interface Result {
  text: string;
}
/**
 * What was rolled and what came up: all that is needed to tell it or to check it.
 */
export interface Roll {
  expression: string;
  total: number;
  number: number;
  dice: Die[];
  outline?: string;
  comment?: string;
  veiled?: boolean;
}
/**
 * `path` has the squares after the start. It is `short` if it does not reach its goal.
 */
export interface Route {
  distance: number;
  path: number[][];
  short?: boolean;
  text: string;
}
