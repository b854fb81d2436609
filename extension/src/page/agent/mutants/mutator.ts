import { intercept } from '../../activity/intercept.ts';
import { scan, type Snapshot } from '../../snapshot/scan.ts';
import { ancestry, shadowRootsIn } from '../../dom/tree.ts';
import type { StyleRoot } from '../../dom/rules/sheets.ts';
import { gateListeners, type Listener } from './listeners.ts';
import { pathFinder } from './paths.ts';
import { type AppliedRule, readSample, ruleRemover, RuleSurvey, type Sample } from './rules.ts';
import { type Sight, sightFrom, type Viewpoint } from './sight.ts';
import { type ChangedText, textFreezer, TextSurvey } from './texts.ts';

/** What to break in this run, if anything. */
export interface Plan {
  surveys?: boolean;
  rule?: string;
  listener?: string;
  text?: Pick<ChangedText, 'path' | 'from'>;
}

/** Told at once, as the page may be left before anyone can ask. */
export type News = { applied: true } | { listener: Listener; hasActed: boolean };

export interface Question extends Viewpoint {
  samples: Sample[];
  /** In a survey: the rules that applied before the first gesture. */
  knownRules?: string[];
}

export interface Observation {
  sight: Sight;
  samples: (Sample | null)[];
  survey?: { rules: AppliedRule[]; texts: ChangedText[]; unreadableSheets: string[] };
}

export interface Breaker {
  /** A gesture is about to be made. A listener or a text is broken only while armed. */
  begin(isArmed: boolean): void;
  /** An Observation as JSON, which crosses to the runner many times faster than an object. */
  observe(question: Question): string;
}

/** A change this soon after a listener ran is put down to it. */
const ACTS_WITHIN_MS = 100;
const MOST_TOUCHED = 300;
const CHANGES = { subtree: true, childList: true, characterData: true, attributes: true };

function unreadableSheets(): string[] {
  return [...document.styleSheets].flatMap((sheet) => {
    try {
      return sheet.cssRules && [];
    } catch {
      return sheet.href ?? [];
    }
  });
}

/** The runner reaches the breaker as it does the agent, by `captureEvents(key)`. */
export function installBreaker(key: string, plan: Plan): void {
  if (Reflect.apply(window.captureEvents, window, [key])) return;
  const { debug } = console;
  const now = performance.now.bind(performance);
  const told = new Set<string>();
  const tell = (news: News): void => {
    const message = key + JSON.stringify(news);
    if (!told.has(message)) debug(message);
    told.add(message);
  };
  const roots = new Set<StyleRoot>([document]);
  const touched = new Set<Node>();
  const removeRule = plan.rule === undefined ? undefined : ruleRemover(plan.rule);
  const freezeText = plan.text && textFreezer(plan.text);
  let isArmed = false;
  let last: { listener: Listener; at: number } | undefined;

  const enforce = (): void => {
    if (removeRule?.(roots) || (isArmed && freezeText?.())) tell({ applied: true });
  };
  const noteAct = (): void => {
    if (last && now() - last.at < ACTS_WITHIN_MS) tell({ listener: last.listener, hasActed: true });
    last = undefined;
  };
  const observer = new MutationObserver((records) => {
    for (const { target } of records) if (touched.size < MOST_TOUCHED) touched.add(target);
    noteAct();
    enforce();
  });
  const follow = (root: StyleRoot): void => {
    roots.add(root);
    observer.observe(root, CHANGES);
  };
  follow(document);
  intercept(Element.prototype, 'attachShadow', (proceed, args) => {
    const root = proceed(...args) as ShadowRoot;
    follow(root);
    return root;
  });
  document.addEventListener('load', enforce, true);

  if (plan.listener !== undefined || plan.surveys) {
    gateListeners((listener) => {
      if (!isArmed || (!plan.surveys && listener.key !== plan.listener)) return true;
      if (plan.surveys) last = { listener, at: now() };
      tell(plan.surveys ? { listener, hasActed: false } : { applied: true });
      return plan.surveys === true;
    });
  }
  if (plan.surveys) {
    const noting = (proceed: (...args: unknown[]) => unknown, args: unknown[]): unknown => (
      noteAct(),
      proceed(...args)
    );
    for (const name of ['setTimeout', 'requestAnimationFrame', 'fetch', 'open', 'alert', 'confirm', 'prompt'] as const)
      intercept(window, name, noting);
    intercept(XMLHttpRequest.prototype, 'send', noting);
  }

  function snapshotNow(): Snapshot {
    const changed = [...touched].map((node) => (node instanceof Element ? node : node.parentElement));
    const reading = scan({
      mustRead: new Set(changed.flatMap((element) => ancestry(element))),
      isForeign: () => false,
    });
    for (let step = reading.next(); ; step = reading.next()) if (step.done) return step.value;
  }

  const [rules, texts] = [new RuleSurvey(), new TextSurvey()];
  const breaker: Breaker = {
    begin(armed) {
      shadowRootsIn(document).forEach(follow);
      told.clear();
      touched.clear();
      isArmed = armed;
      enforce();
    },
    observe(question) {
      enforce();
      const [snapshot, pathOf] = [snapshotNow(), pathFinder()];
      const { knownRules, countsEngagement, typed } = question;
      const observation: Observation = {
        sight: sightFrom(snapshot, pathOf, question),
        samples: question.samples.map((sample) => readSample(sample) ?? null),
      };
      if (plan.surveys) {
        observation.survey = {
          rules: rules.take(snapshot, pathOf, knownRules && new Set(knownRules), countsEngagement),
          texts: texts.take(snapshot, pathOf, typed),
          unreadableSheets: unreadableSheets(),
        };
      }
      return JSON.stringify(observation);
    },
  };
  intercept(window, 'captureEvents', (proceed, args) => (args[0] === key ? breaker : proceed(...args)));
}
