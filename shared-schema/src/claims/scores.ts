// The whole policy of which checks are written: what each claim is worth, and how many of a kind there may be.

/** A claim's score. The best are kept; each further one of a kind loses `NEXT` or its own step. */
export const SCORE = {
  /** The other claims about a reloaded page hold only once this has come. */
  awaited: 12,
  /** Where the gesture led. */
  address: 9.5,
  /** After a reload, an earlier claim that still holds shows what the app has kept. */
  kept: 9.2,
  /** The list that the gesture changed says most of what it did. */
  membership: 9.4,
  /** What the page copied or notified of, a field that the browser refused, a wall that went. No snapshot shows these. */
  outside: 9.4,
  /** What was typed, in its place. */
  echo: 9.3,
  /** The app's new words. Their prominence is added. */
  answer: 8.5,
  drawing: 9,
  /** Names the page or dialog that opened. */
  heading: 8.8,
  /** After Tab or Escape the focus is the gesture's whole point. */
  keyboardFocus: 9,
  /** What the journey opened in order to read. */
  mainText: 8,
  /** Each is a line of the app's code, so they lose little by being many. */
  quantity: 7,
  labelledValue: 6.9,
  rowValue: 6.8,
  /** A list that stood on a page which the gesture opened. */
  openedList: 6.5,
  value: 7.5,
  ticked: 7.5,
  gone: 7,
  /** A field, a button or a picture that came with no words. */
  control: 7,
  /** The app moved the focus on, as from one digit of a code to the next. */
  movedFocus: 7,
  position: 6.5,
  /** A bar that fills shows a quantity. */
  meter: 6.6,
  enabled: 6,
  title: 6,
  attribute: 6,
  icon: 6,
  unticked: 5.5,
  /** These hold on a page that does nothing, so they only go with other claims. */
  spinnerGone: 5.3,
  reenabled: 4,
  backdrop: 5.3,
  layout: 5,
  scrolled: 5,
  range: 5,
  focusedField: 4.5,
  /** A look that the gesture changed, to which a share of its visibility is added. */
  look: 4,
  /** The same for the look of something new. */
  newLook: 3.5,
  wordlessGone: 4,
  link: 3,
  /** A page's title repeats its heading, and carries the site's name. */
  titleOfNewPage: 2.5,
  /** Nobody sees it, so alone it does not count as an effect. */
  ariaState: 2,
  /** Something changed, and nothing more can be said. */
  effect: 1,
};

/** What each further claim of a kind loses. */
export const NEXT = {
  answer: 1.2,
  value: 0.05,
  state: 0.6,
  gone: 2,
  icon: 2,
  position: 2,
  layout: 1,
  look: 0.4,
  newLook: 0.7,
  kept: 1,
};

/** Added to an answer's score. */
export const PROMINENCE = {
  announced: 1,
  heading: 0.75,
  nearTarget: 0.5,
  onScreen: 0.5,
  number: 0.25,
  /** A control's label names it. It is no answer, and is often reworded. */
  control: -1,
  chrome: -0.5,
  signsOnly: -1,
};

/** Added to a look's visibility, of which `share` counts. */
export const LOOK = {
  share: 0.8,
  newShare: 0.7,
  /** A knob that slides or an arrow that turns tells a control's state, however much else changes colour with it. */
  movedPart: 3,
  echo: 2.5,
  nearTarget: 1,
  onScreen: 0.5,
  hasWords: 0.5,
  emptyPseudo: -1,
  weakSelector: -2,
  /** Another kind of element with the very same look probably has it from the same rule. */
  sameLook: -2,
};

/** A reviewer reads about `usual` checks a gesture. Each further one must score more than the one before. */
export const CHOICE = { usual: 4, most: 12, always: 2, leastScore: 3, beyondUsual: 5.2, rise: 0.2 };

/** The most claims of a kind for one gesture. */
export const MOST = {
  answers: 4,
  values: 6,
  echoes: 5,
  mainTexts: 2,
  lists: 2,
  /** Of a longer list only the ends are named: a fault in a loop shows at one of them. */
  items: 8,
  gone: 2,
  /** Each field that is filled or cleared is a line of the app's code. */
  fields: 6,
  ticks: 3,
  states: 2,
  looks: 7,
  newLooks: 3,
  lookProps: 4,
  layouts: 2,
  positions: 2,
  kept: 2,
  /** Naming an element or matching its rules is slow, so only this many of a kind are looked into. */
  examined: 24,
  /** With more new texts than this, the gesture opened something; with fewer, the app answered. */
  answerTexts: 8,
  /** Characters. A longer text is checked by a stretch of it. */
  wholeText: 240,
  excerpt: 90,
  name: 60,
  shortValue: 40,
};
