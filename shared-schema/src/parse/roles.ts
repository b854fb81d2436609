// Finds a misspelt role in a step's selectors. It would match nothing, so an absence under it would always pass.
import type { Step } from '../actions/table.ts';
import { error, type Issue } from './issue.ts';
import { didYouMean, nearMiss } from './suggest.ts';

/** The roles of WAI-ARIA 1.2 that an element can have, and `mark`. */
const ROLES = `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
  combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid
  gridcell group heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
  menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup
  region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`.split(
  /\s+/,
);

export function unknownRolesIn(step: Step): Issue[] {
  const unquoted = ('selector' in step ? (step.selector ?? '') : '').replace(/"(?:[^"\\]|\\.)*"/g, '');
  return [...unquoted.matchAll(/(?:^|>>)\s*(?:internal:)?role=([\w-]+)/g)].flatMap(([, role = '']) => {
    if (ROLES.includes(role.toLowerCase())) return [];
    const next = didYouMean(nearMiss(role, ROLES)) || ` For the attribute, write [role="${role}"].`;
    return error(['selector'], `There is no role "${role}".${next}`);
  });
}
