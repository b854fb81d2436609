// State: a value, a tick, enabled or not, a drawing; and things that came with no words.
import type { StepInput } from '../../actions/table.ts';
import {
  descendantsOf,
  expectation,
  fingerprintDistance,
  isField,
  isOneOf,
  MASKED,
  type SnapshotNode,
  urlPattern,
} from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, inTurn, type Scene, targetOf } from '../scene.ts';
import { MOST, NEXT, SCORE } from '../scores.ts';
import { blocksIn } from '../text/blocks.ts';

/** Of 255 levels. A smaller shift is within what another machine's fonts cause. */
const SMALLEST_CANVAS_CHANGE = 8;
const USUAL_CANVAS_TOLERANCE = 24;
/** A state that came with a new element says less than one that changed. */
const NEW_STATE_LOSS = 0.8;
/** The first few elements of what came stand for it. */
const MOST_PARTS = 8;
const isUsable = isOneOf('input textarea select button canvas img video iframe textbox');

interface StateChange {
  node: SnapshotNode;
  name: string;
  value: string | undefined;
  earlier: string | undefined;
}

/** The step for a state, short of its selector, and its score. */
function stateStep(
  scene: Scene,
  { node, name, value = '', earlier }: StateChange,
): [Partial<StepInput>, number] | undefined {
  const { evidence, circumstances } = scene;
  const { gesture, typed } = evidence;
  const datesBy = earlier === undefined ? undefined : evidence.hasRequested ? 'server' : 'page';
  const wanted = expectation(value, { ...circumstances, datesBy });
  const whole = 'text' in wanted ? { value: wanted.text } : wanted;
  if (value.length > MOST.wholeText) return undefined;
  switch (name) {
    case 'checked':
      return [
        {
          action: 'expect_checked',
          checked: value === 'true',
          reason: value === 'true' ? 'it is ticked' : 'the tick is taken away',
        },
        value === 'true' ? SCORE.ticked : SCORE.unticked,
      ];
    case 'disabled':
      return [
        {
          action: 'expect_enabled',
          enabled: value !== 'true',
          reason: value === 'true' ? 'it can no longer be used' : 'it can be used now',
        },
        SCORE.enabled,
      ];
    case 'value': {
      const isAsTyped =
        [value, value.slice(earlier?.length)].includes(typed.at(-1) ?? '') ||
        node.tag === 'select' ||
        typed.at(-1)?.startsWith('{today');
      if ((gesture.kind === 'typing' && node.id === gesture.target && isAsTyped) || value === MASKED) return undefined;
      return [
        { action: 'expect_value', ...whole, reason: value === '' ? 'the field is cleared' : 'the field is filled in' },
        SCORE.value,
      ];
    }
    case 'canvas': {
      const distance = earlier ? fingerprintDistance(value, earlier) : Infinity;
      const isBlank = !value || (!earlier && /^(.)\1*$/.test(value));
      if (isBlank || distance < SMALLEST_CANVAS_CHANGE || !scene.ask.isSteadyDrawing(node.id)) return undefined;
      const tolerance = distance < USUAL_CANVAS_TOLERANCE * 2 ? distance / 2 : undefined;
      return [
        { action: 'expect_canvas', fingerprint: value, tolerance, reason: 'it is drawn anew' },
        SCORE.drawing + (earlier ? 0 : NEW_STATE_LOSS),
      ];
    }
    case 'type':
    case 'src':
    case 'href': {
      if (!value || /^(blob|data):/.test(value)) return undefined;
      const pattern = value.startsWith('/') ? urlPattern(evidence.base + value, evidence.base, circumstances) : value;
      const reason = {
        type: 'the field changes its kind',
        src: 'another picture is shown',
        href: 'the link leads there',
      }[name];
      return [
        { action: 'expect_attribute', name, ...(pattern === value ? whole : { pattern }), reason },
        earlier === undefined ? SCORE.link : SCORE.attribute,
      ];
    }
    default:
      if (!value || value === 'false') return undefined;
      return [
        { action: 'expect_attribute', name, value, reason: 'its state is announced' },
        name === 'aria-valuenow' ? SCORE.range : SCORE.ariaState,
      ];
  }
}

/** What a new field holds, a new canvas shows, a new link leads to. */
function newStates({ changes, before, after }: Scene): StateChange[] {
  return changes.appeared.flatMap((root) =>
    descendantsOf(after.snapshot, root)
      .filter(({ id }) => !(id in before.snapshot.nodes))
      .flatMap((node) =>
        Object.entries(node.states)
          .filter(
            ([name, value]) =>
              (/^(value|canvas)$/.test(name) && value && node.tag !== 'select') ||
              (name === 'checked' && value === 'true') ||
              (name === 'href' && node === root),
          )
          .map(([name, value]) => ({ node, name, value, earlier: undefined })),
      ),
  );
}

/** `withNew`: also what new fields hold, which on a whole new page is mostly defaults. */
export function stateClaims(scene: Scene, withNew = true): Candidate[] {
  const isInTarget = ({ node }: StateChange): number =>
    Number(chainIn(scene, node).some(({ id }) => id === scene.evidence.gesture.target));
  const changed = [...scene.changes.pairs.values()]
    .flatMap(({ before, after }) =>
      Object.keys({ ...before.states, ...after.states })
        .filter((name) => before.states[name] !== after.states[name])
        .map((name): StateChange => ({
          node: after,
          name,
          value: after.states[name],
          earlier: before.states[name] ?? '',
        })),
    )
    .toSorted((one, other) => isInTarget(other) - isInTarget(one));
  // Pointing at a box may change its attributes, but only the gesture ticks it.
  const all = [...changed, ...(withNew ? newStates(scene) : [])].filter(
    ({ node, name }) => !scene.isIncidental(node) || (name === 'checked' && node.id === scene.evidence.gesture.target),
  );
  return [...new Set(all.map(({ name }) => name))].flatMap((name) => {
    const ofName = all.filter((change) => change.name === name);
    // Ticks are set by a loop, whose ends are checked.
    const inOrder = name === 'checked' ? [...new Set([...ofName.slice(0, 2), ofName.at(-1)!, ...ofName])] : ofName;
    const isChanged = ofName[0]!.earlier !== undefined;
    const most = name === 'value' ? MOST.fields : isChanged && name === 'checked' ? MOST.ticks : MOST.states;
    const checks = firstOf(inOrder, most, (change): Candidate | undefined => {
      const [step, score = 0] = stateStep(scene, change) ?? [];
      // The gesture's own element is found as the gesture found it, if there is no better way.
      const own =
        change.node.id === scene.evidence.gesture.target ? scene.ask.target(change.node.id, false).target : undefined;
      const target = step && (targetOf(scene, change.node) ?? own);
      return (
        target && {
          step: { ...step, ...target } as StepInput,
          subject: change.node,
          score: score - (change.earlier === undefined ? NEW_STATE_LOSS : 0),
        }
      );
    });
    return inTurn(checks, name === 'value' ? NEXT.value : NEXT.state * 2);
  });
}

/** Things without text that came into view: an icon, a field, a backdrop. */
export function shownClaims(scene: Scene): Candidate[] {
  const { changes, after } = scene;
  const hasArea = ({ box }: SnapshotNode): boolean => box.width * box.height > 0;
  const isOnlyFields = (root: SnapshotNode): boolean =>
    descendantsOf(after.snapshot, root).some(isField) && blocksIn(after, root).length === 0;
  const wordless = changes.appeared
    .filter((root) => (after.text.of(root) === '' || isOnlyFields(root)) && root.tag !== 'br')
    .slice(0, MOST.states * 2);
  const checks = firstOf(wordless, MOST.states, (root): Candidate | undefined => {
    const inside = descendantsOf(after.snapshot, root).slice(0, MOST_PARTS).filter(hasArea);
    const isShown = (each: SnapshotNode): boolean => {
      const target = targetOf(scene, each, !isUsable(each));
      return target !== undefined && scene.ask.finds(target.selector).includes(each.id);
    };
    const node = inside.filter(isUsable).find(isShown) ?? inside.find(isShown);
    const reason = node && isField(node) ? 'the field appears' : 'it appears';
    return (
      node && {
        step: { action: 'expect_visible', ...targetOf(scene, node)!, reason },
        subject: node,
        score: isUsable(node) ? SCORE.control : SCORE.icon,
      }
    );
  });
  return inTurn(checks, NEXT.icon);
}

/** What came only for the wait has gone again. The wait itself may be too short to see, so it is never checked. */
export function afterWaitClaims(scene: Scene): Candidate[] {
  const { spinner, reenabled, after } = scene.evidence;
  const button = after.nodes[reenabled ?? 0];
  const target = button && targetOf(scene, button);
  const checks: Candidate[] = [];
  if (spinner)
    checks.push({
      step: { action: 'expect_hidden', selector: spinner, reason: 'the waiting ends' },
      score: SCORE.spinnerGone,
    });
  if (target)
    checks.push({
      step: { action: 'expect_enabled', ...target, reason: 'it can be used again' },
      subject: button,
      score: SCORE.reenabled,
    });
  return checks;
}
