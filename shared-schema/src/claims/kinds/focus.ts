// Focus: where the keyboard left it, and that it shows.
import { isDialog, isOneOf, nodeIn } from '../../evidence/index.ts';
import { type Candidate, chainIn, type Scene, targetOf } from '../scene.ts';
import { SCORE } from '../scores.ts';

const takesText = isOneOf('textbox searchbox spinbutton textarea combobox');

export function focusClaims(scene: Scene): Candidate[] {
  const { before, after, changes, evidence, targetChain } = scene;
  const { kind, key, focused: byScript } = evidence.gesture;
  const node = nodeIn(after.snapshot, after.snapshot.focused);
  if (!node || /^(html|body|iframe)$/.test(node.tag) || node.id === before.snapshot.focused) return [];
  const chain = chainIn(scene, node);
  const opensDialog = chain.some((outer) => isDialog(outer) && !changes.pairs.has(outer.id));
  const isByKeyboard = kind === 'tab' || (kind === 'key' && (key === 'Escape' || opensDialog));
  const isAround =
    targetChain.includes(node) || chain.includes(targetChain[0]!) || targetChain.some(({ tag }) => tag === 'label');
  // The app moved it into a field, as when one digit of a code leads to the next.
  const isByApp =
    node.id === byScript &&
    targetChain.length > 0 &&
    !isAround &&
    (takesText(node) || node.attributes.type === 'password') &&
    kind !== 'hover';
  const target = isByKeyboard || isByApp ? targetOf(scene, node) : undefined;
  if (!target) return [];
  const ring = (isByKeyboard && scene.ask.showsFocus(node.id)) || undefined;
  const score = isByKeyboard ? SCORE.keyboardFocus : kind === 'typing' ? SCORE.movedFocus : SCORE.focusedField;
  return [
    {
      step: {
        action: 'expect_focused',
        ...target,
        ring,
        reason: ring ? 'the focus moves there, and shows' : 'the focus moves there',
      },
      subject: node,
      score,
    },
  ];
}
