import { expect, it } from 'vitest';
import { foreignControls, roleViewsOf } from './role-controls.ts';

const page = (...lines: string[]) => ['screen 1280x800', 'html', ...lines.map((line) => ` ${line}`)];
const links = (...names: string[]) => ['nav', ...names.map((name) => ` a role=link '${name}'`)];
const dialog = (title: string, ...buttons: string[]) => [
  'dialog',
  ` h2 '${title}'`,
  ...buttons.map((name) => ` button '${name}'`),
];
const roles = (named?: string[]) =>
  new Map([
    [
      'admin',
      roleViewsOf([page(...links('Home', 'Reports', 'Users', 'Billing'), ...dialog('New user', 'Save', 'Cancel'))]),
    ],
    ['viewer', roleViewsOf([page(...links('Home', 'Reports'), ...dialog('Edit note', 'Save'))], named)],
  ]);
const found = (lines: string[], named?: string[]) => foreignControls(page(...lines), 'viewer', roles(named), []);

it("finds another role's control in its place", () =>
  expect(found(links('Home', 'Reports', 'Users'))).toEqual([{ words: 'Users', kind: 'link', owner: 'admin' }]));

it('finds them when all come at once', () =>
  expect(found(links('Home', 'Reports', 'Users', 'Billing')).map(({ words }) => words)).toEqual(['Users', 'Billing']));

it.each([
  ['one that is new to all', links('Home', 'Reports', 'Help')],
  ['like words in another place', dialog('Edit note', 'Save', 'Cancel')],
  ['a place that this role never recorded', dialog('New user', 'Save', 'Cancel')],
  ['one that comes with the data', [...links('Home', 'Reports'), " a role=link 'Users' optional"]],
])('lets %s pass', (_name, lines) => expect(found(lines)).toEqual([]));

it("lets one pass that the role's own steps name", () =>
  expect(found(links('Home', 'Reports', 'Users'), ['Users'])).toEqual([]));

it('lets one pass that an earlier view of the journey has, since the later ones leave it out', () => {
  const outline = page(...links('Home', 'Reports', 'Users'));
  expect(foreignControls(outline, 'viewer', roles(), [outline])).toEqual([]);
});
