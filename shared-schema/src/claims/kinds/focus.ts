// Focus: where the keyboard left it, and that it shows.
import { descendantsOf, isDialog, isField, isOneOf, nodeIn } from '../../evidence/index.ts';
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
  // An app often focuses whichever field of a new form comes first, and the order of fields may change.
  const form = chain.find((outer) => (isDialog(outer) || outer.tag === 'form') && !changes.pairs.has(outer.id));
  const fields = form ? descendantsOf(after.snapshot, form).filter(isField) : [];
  const around = isByApp && !isByKeyboard && fields.length > 1 && fields[0] === node && targetOf(scene, form!);
  if (around) {
    const step = { selector: `${around.selector} >> :focus`, reason: 'the focus moves into the form' };
    return [{ step: { action: 'expect_focused', ...step }, subject: node, score: SCORE.focusedField }];
  }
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
