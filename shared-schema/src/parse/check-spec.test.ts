import { describe, expect, it } from 'vitest';
import { variablesIn } from '../text/substitute.ts';
import { checkSpec, checkSteps, formatIssue } from './check-spec.ts';

const CHECK = { action: 'expect_visible', selector: 'h1' };
const said = ({ issues }: ReturnType<typeof checkSteps>) => issues.map((i) => `${i.severity} ${formatIssue(i)}`);
const ofStep = (step: unknown) => said(checkSteps([step, CHECK]));
const ofSettings = (settings: object) => said(checkSpec({ steps: [CHECK], ...settings }));

describe('a step', () => {
  const text = { action: 'expect_text', selector: 'p', text: 'Hi' };

  it.each([
    [{ ...text, exat: true }, 'expect_text has no field "exat". Did you mean "exact"?'],
    [{ ...text, Exact: true }, 'Did you mean "exact"?'],
    [{ ...text, include_hidden: true }, 'Did you mean "includeHidden"?'],
    [{ action: 'expect_text', selector: 'p', txet: 'Hi' }, 'Did you mean "text"?'],
    [{ action: 'click', locator: 'a' }, 'Did you mean "selector"?'],
    [{ actoin: 'click' }, 'Did you mean "action"?'],
    [{ action: 'assertText' }, 'Did you mean "expect_text"?'],
    [{ action: 'navigate' }, 'Did you mean "goto"?'],
    [{ action: 'constructor' }, 'The actions are: goto,'],
    [{ action: 'click' }, 'click needs "selector".'],
    [{ action: 'click', selector: '' }, '"selector" must not be empty.'],
    [{ action: 'fill', selector: 'a' }, 'fill needs "text" or "env".'],
    [{ action: 'fill', selector: 'a', text: 'x', env: 'WITNESS_A' }, 'takes only one of "text" or "env"'],
    [{ action: 'fill', selector: 'a', env: 'HOME' }, 'must be a variable name that begins with WITNESS_'],
    [{ ...text, text: null }, '"text" must be text in quotes, or must be a number, not null.'],
    [{ ...text, exact: 'false' }, '"exact" must be true or false, not the text "false".'],
    [{ action: 'wait', ms: -1 }, '"ms" must be at least 0, not -1.'],
    [{ action: 'hover', selector: 'a', position: { x: 1, y: 2, z: 3 } }, '"position" has no field "z".'],
    [{ ...CHECK, visible: false }, 'can\'t be negated with "visible". Use expect_hidden.'],
    [{ action: 'expect_url_contains', text: 'a', not: true }, 'can\'t be negated with "not"'],
    ['click', 'A step must be an object'],
    [{ action: 'expect_enabled', selector: 'a', disabled: true }, 'has no field "disabled". Its fields are: action,'],
    [{ action: 'expect_console_errors' }, 'needs "present". Write false'],
    [{ action: 'goto', url: 'http://a', path: '/b' }, 'only one of "url" or "path"'],
    [{ ...text, text: ' ' }, 'Every text contains ""'],
    [{ action: 'expect_title', text: '' }, "can't fail"],
    [{ action: 'expect_navigation', to: '/' }, 'Every address contains "/"'],
    [{ action: 'expect_count', selector: 'a', count: 0, compare: '>=' }, "can't fail"],
    [{ action: 'expect_screenshot', threshold: 1 }, "can't fail"],
    [{ action: 'expect_hidden', selector: 'text="role=x" >> role=dailog' }, 'no role "dailog". Did you mean "dialog"?'],
  ])('%j is an error', (step, message) => {
    expect(ofStep(step)).toEqual([expect.stringMatching(/^error Step 1: /)]);
    expect(ofStep(step)[0]).toContain(message);
    expect(checkSteps([step]).steps).toBeUndefined();
  });

  it('may have a comment anywhere', () => {
    const comment = ['any', 'value'];
    const hover = {
      action: 'hover',
      selector: 'a',
      comment,
      note: 'a',
      'x-by': 'b',
      position: { x: 1, y: 2, description: 'c' },
    };
    const style = { action: 'expect_style', selector: 'a', styles: { color: 'red', comment } };
    const { spec, issues } = checkSpec({ comment, viewport: { width: 9, height: 9, comment }, steps: [hover, style] });
    expect(issues).toEqual([]);
    expect(spec?.steps[1]).toHaveProperty('styles', { color: 'red' });
  });
});

describe('the order of steps', () => {
  const style = { selector: 'a', prop: 'color' };
  const capture = { action: 'capture_style', ...style, var: 'before' };
  const changed = { action: 'expect_style_changed', ...style, var: 'before' };

  it('needs a capture before its use', () => {
    expect(said(checkSteps([capture, changed]))).toEqual([]);
    expect(said(checkSteps([changed, capture]))).toEqual([expect.stringContaining('No earlier step captures')]);
    expect(said(checkSteps([capture, { ...changed, var: 'befor' }]))[0]).toContain('Did you mean "before"?');
  });

  it('is left to the loader when steps come from or go to another file', () => {
    expect(said(checkSteps([{ action: 'include', spec: 'a.json' }, changed]))).toEqual([]);
    expect(said(checkSteps([changed], { included: true }))).toEqual([]);
  });

  it('warns when nothing is checked', () => {
    expect(said(checkSteps([{ action: 'goto' }, { action: 'screenshot' }]))).toEqual([
      expect.stringContaining('warning This spec checks nothing'),
    ]);
  });
});

it.each([
  [{ steps: [] }, 'error "steps" is empty'],
  [{ steps: undefined, name: 'package' }, 'error A spec needs "steps"'],
  [{ steps: {} }, 'error "steps" must be a list'],
  [{ version: 3, novelty: 1 }, 'error This spec is of version 3'],
  [{ base: 'localhost:3000' }, 'error "base" must be a URL'],
  [{ baseUrl: 'http://a' }, 'error A spec has no field "baseUrl". Did you mean "base"?'],
  [{ serve: 'a', base: 'http://a' }, 'error A spec takes only one of "serve" or "base"'],
  [{ owner: 'web team' }, 'error A spec has no field "owner"'],
])('the settings %j get one message', (settings, message) => {
  expect(ofSettings(settings)).toEqual([expect.stringContaining(message)]);
});

it("keeps a variable, or a request's field, that is named like a note", () => {
  const request = { action: 'expect_request', path: '/posts', fields: { description: 'Old', comment: '{$note}' } };
  const { spec } = checkSpec({ version: 2, variables: { note: 'New' }, steps: [request] });
  expect(spec).toMatchObject({ variables: { note: 'New' }, steps: [request] });
  expect(variablesIn(request)).toEqual(['note']);
});
