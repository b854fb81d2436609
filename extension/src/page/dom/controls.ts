// The selector of the elements that declare themselves to be controls.
const ROLES =
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox slider textbox searchbox spinbutton';

/** What says in its markup that it is a control. */
export const DECLARED = [
  'a[href], button, input:not([type=hidden]), select, textarea, summary',
  '[contenteditable]:not([contenteditable=false])',
  ...ROLES.split(' ').map((role) => `[role=${role}]`),
].join(', ');
