// The JSON that the player reads. `play/view.py` and `story/` define it, and say what each field means.

type Grade = "best" | "acceptable" | "poor" | "harmful";
type Confidence = "guessing" | "fairly_sure" | "certain";
type EnquiryTopic = "history" | "examination" | "investigation";
type Topic =
  EnquiryTopic | "interpretation" | "differential" | "working_diagnosis" | "diagnosis" | "management";
type VitalSign = "heart_rate" | "blood_pressure" | "respiratory_rate" | "oxygen_saturation" | "temperature";
type DecisionKind = "single" | "multiple" | "ranking" | "enquiry";
type Met = "found" | "told" | "unseen";

// The game

interface Measurement {
  name: string;
  value: string;
  unit: string;
  flag: "low" | "normal" | "high" | null;
  reference: string;
  vital: VitalSign | null;
}
interface Figure {
  file: string;
  alt: string;
}
interface ChartFact {
  id: string;
  kind: string;
  phase: number;
  text: string;
  measurements: Measurement[];
  figures: Figure[];
}
interface Line {
  speaker: string;
  text: string;
  facts: string[];
  mood: string;
  added: boolean;
  if_chosen: string[];
  unless_chosen: string[];
}
interface Option {
  id: string;
  text: string;
  grade: Grade;
  critical: boolean;
  feedback: string;
  debrief: string;
  facts: string[];
  detour: Scene[];
  synonyms: string[];
  reply: Line | null;
  team: boolean;
}
interface Decision {
  id: string;
  kind: DecisionKind;
  topic: Topic;
  prompt: string;
  scored: boolean;
  limit: number | null;
  options: Option[];
}
interface Scene {
  id: string;
  title: string;
  location: string;
  phase: number | null;
  lines: Line[];
  decision: Decision | null;
  outcome: Line[];
}
interface Enquiry {
  topic: EnquiryTopic;
  text: string;
  synonyms: string[];
}
interface Case {
  id: string;
  title: string;
  text: string;
  credit: string;
  licence: string;
}
interface Notes {
  summary: string;
  objectives: string[];
  illness_script: Record<"risk" | "mechanism" | "presentation" | "tests" | "treatment", string> | null;
  practice_notes: string[];
}
type Lexicon = { same: Record<string, string[]> } & Record<WordList, string[]>;
type WordList = "filler" | "light" | "vague" | "examining" | "qualifiers" | "sites";

/** What `export/page.py` puts in the page. */
interface Bundle {
  case: Case;
  chart: {
    patient: { died: boolean };
    diagnosis: { name: string };
    facts: (ChartFact & { start: number; end: number })[];
  };
  storyline: {
    cast: { id: string; name: string }[];
    rooms: { id: string; name: string }[];
    acts: { id: string; title: string; intro: string; scenes: Scene[] }[];
    debrief: Notes;
    catalogue: Enquiry[];
  };
  fingerprint: string;
  about: About;
  staging: {
    pictures: Record<string, Picture>;
    portraits: Record<string, string>;
    voices: Record<string, string>;
    clips: Record<string, Clip>;
  };
  lexicon: Lexicon;
  embedded: Record<string, string>;
  scorm: boolean;
}

// An attempt

interface Step {
  type: "next" | "skip" | "finish";
}
interface Choose {
  type: "choose";
  options: string[];
  confidence?: Confidence | null;
}
interface Ask {
  type: "ask";
  text: string;
  option?: string | null;
  enquiry?: string | null;
}
type Action = Step | Choose | Ask;
interface Attempt {
  format: number;
  game: string;
  seed: number;
  actions: Action[];
}
interface Result {
  scene: string;
  decision: Decision;
  picks: Option[];
  confidence: Confidence | null;
  rescue: boolean;
}

// A view

interface Picture {
  file: string;
  alt: string;
  room: string;
  cues: string[];
}
interface Clip {
  file: string;
  caption: string;
}
interface About {
  title: string;
  language: string;
  content_note: string;
  patient: string;
  acts: number;
  decisions: number;
  designer: string;
  signed_off_by: string | null;
  cover: Picture | null;
  sound: boolean;
}
interface Stage {
  title: string;
  room: string;
  picture: Picture | null;
  what_if: string | null;
}
interface Said {
  kind: "line";
  speaker: string;
  name: string;
  text: string;
  mood: string;
  added: boolean;
  portrait: string | null;
  voice: string | null;
}
interface ActCard {
  kind: "act";
  number: number;
  title: string;
  intro: string;
  voice: string | null;
  picture: Picture | null;
  clip: Clip | null;
}
interface Turn {
  kind: "detour" | "rewind";
  choice: string;
}
interface Asking {
  id: string;
  topic: Topic;
  prompt: string;
  scored: boolean;
  line: Said | null;
}
interface Question extends Asking {
  kind: "single" | "multiple" | "ranking";
  limit: number;
  asks_confidence: boolean;
  options: { id: string; text: string }[];
}
interface Answer {
  asked: string;
  understood: string | null;
  status: "answered" | "known" | "not_recorded" | "other_step" | "not_understood";
  topic: EnquiryTopic | null;
  reply: Said | null;
  facts: ChartFact[];
  suggestions: string[];
}
interface Interview extends Asking {
  kind: "enquiry";
  budget: number | null;
  spent: number;
  open: boolean;
  answers: Answer[];
  catalogue: Enquiry[];
}
interface Noted {
  kind: "noted";
  prompt: string;
  picks: string[];
}
interface Marked {
  text: string;
  grade: Grade;
  critical: boolean;
  feedback: string;
  place: number | null;
  unrecorded: boolean;
  debrief: string;
  team: boolean;
}
interface Feedback {
  kind: "feedback";
  id: string;
  form: DecisionKind;
  topic: Topic;
  scene: string;
  prompt: string;
  scored: boolean;
  rescue: boolean;
  score: number;
  fault: "harmful" | "critical" | null;
  confidence: Confidence | null;
  options: Marked[];
}
interface Source {
  text: string;
  start: number;
  end: number;
  met: Met;
}
interface Ending {
  kind: "debrief";
  diagnosis: string;
  died: boolean;
  notes: Notes;
  decisions: Feedback[];
  case: Case;
  sources: Source[];
}
interface Entry {
  kind: "act" | "scene" | "line" | "choice";
  text: string;
  name: string;
  added: boolean;
  what_if: boolean;
}
type Showing = ActCard | Said | Question | Interview | Noted | Feedback | Turn | Ending;
interface View {
  step: number;
  about: About;
  acts: string[];
  stage: Stage | null;
  screen: Showing;
  chart: { facts: ChartFact[]; fresh: string[]; differential: string[] };
  log: Entry[];
  percent: number;
}

// The screen's side

type StringKey = keyof typeof import("../play/strings.json");
type Act = (action: Action) => void;

/** All that the screen knows of the rules, whether they run in the page or on a server. */
interface Session {
  current(): Promise<View>;
  act(action: Action): Promise<View>;
  /** Absent where the server decides whether there is another attempt. */
  restart?(): Promise<View>;
  /** The way back to the site that hosts the game. */
  exit?: Link;
  /** Something that the learner should know about their save. */
  notice: StringKey | null;
  /** Set by the screen, for a notice that changes while a request is on its way. */
  onNotice?: () => void;
}

interface Link {
  label: string;
  url: string;
}
/** The ways out of an attempt. */
interface Ways {
  restart?: () => void;
  exit?: Link;
}

/** What `web/playing/page.py` puts in the page. */
interface Hosting {
  url: string;
  token: string;
  exit: Link;
  restarts: boolean;
  at_once: boolean;
  all_media: boolean;
}
/** What `web/playing/protocol.py` answers. */
interface Reply {
  view: View;
  moved_on: boolean;
  state: unknown;
  error?: string;
}

/** Where a page keeps its attempt. */
interface Store {
  load(): unknown;
  /** Returns false if nothing was kept. */
  save(attempt: Attempt, view: View): boolean;
  failure: StringKey;
}
