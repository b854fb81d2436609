// Results for the report's tests.
import type { RunResult, SpecResult, StepResult } from '@witness/shared-schema';
import { PNG } from 'pngjs';

/** A plain picture with one block in it. */
function picture(width: number, height: number, shade: number, blockLeft = 40) {
  const png = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const inBlock = x >= blockLeft && x < blockLeft + 120 && y >= 60 && y < 100;
      png.data.set(inBlock ? [75, 69, 214, 255] : [shade, shade, shade, 255], (y * width + x) * 4);
    }
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
}

export const images = {
  'failure.png': picture(640, 400, 255),
  'tall.png': picture(640, 3000, 245),
  'baseline.png': picture(640, 400, 250),
  'actual.png': picture(640, 400, 40, 200),
  'diffs/home-diff.png': picture(640, 400, 200),
  'film-1.png': picture(640, 400, 254),
  'film-2.png': picture(640, 400, 230),
};

export const step = (number: number, fields: Partial<StepResult>): StepResult => ({
  number,
  action: 'expect_text',
  kind: 'check',
  wording: '#count reads "1"',
  status: 'passed',
  detail: '',
  ms: 12 * number,
  place: { file: 'specs/theme.json', line: number + 4 },
  ...fields,
});

export function specResult(steps: StepResult[], fields: Partial<SpecResult> = {}): SpecResult {
  const failed = steps.filter(({ status }) => status === 'failed');
  return {
    name: 'specs/theme.json',
    title: 'Counter and theme',
    browser: 'chromium',
    verdict: failed.length > 0 ? 'FAIL' : 'PASS',
    passed: steps.filter(({ status }) => status === 'passed').length,
    total: steps.length,
    failed: failed.map(({ action, selector, detail, number, place }) => ({
      action,
      selector: selector ?? null,
      detail,
      step: number,
      place,
    })),
    report: 'report.html',
    steps,
    warnings: [],
    ms: 1840,
    receipt: {
      witness: '0.1.0',
      startedAt: '2026-01-05T09:30:00.000Z',
      platform: 'linux-x64',
      specSha256: 'ab12'.repeat(16),
      commit: 'c0de'.repeat(10),
      browserVersion: '156.0.1',
      url: 'http://localhost:3000',
    },
    ...fields,
  };
}

const opening = [
  step(1, {
    action: 'goto',
    kind: 'gesture',
    wording: 'Open /index.html',
    images: [{ role: 'film', path: 'film-1.png' }],
  }),
  step(2, { selector: '#count', detail: 'Reads "1".' }),
  step(3, {
    action: 'click',
    kind: 'gesture',
    wording: 'Click the Theme button',
    selector: 'role=button[name="Theme"]',
    drift: '#theme',
    events: [
      { kind: 'console', message: 'Could not save the theme' },
      { kind: 'network', message: 'PUT answered 500', url: 'http://localhost:3000/api/theme' },
      { kind: 'network', message: 'GET answered 404', url: 'http://localhost:3000/ads.js', ignored: true },
    ],
    images: [{ role: 'film', path: 'film-2.png' }],
  }),
];

export const passing = specResult(opening);

export const failing = specResult(
  [
    ...opening,
    step(4, {
      action: 'expect_style',
      wording: 'The page has background-color rgb(17, 24, 39)',
      selector: 'body',
      status: 'failed',
      detail: 'background-color is rgb(255, 255, 255), not rgb(17, 24, 39).',
      expected: 'rgb(17, 24, 39)',
      found: 'rgb(255, 255, 255)',
      causes: ['Step 3 added the class "dark" to body, but no CSS rule mentions .dark.'],
      images: [{ role: 'failure', path: 'failure.png', box: { x: 40, y: 60, width: 120, height: 40 } }],
    }),
    step(5, {
      wording: '#status reads "The dark theme is on"',
      selector: '#status',
      status: 'failed',
      detail: 'The text differs.',
      expected: 'The dark theme is on',
      found: 'The light theme is on',
      images: [{ role: 'failure', path: 'tall.png', box: { x: 40, y: 2500, width: 120, height: 40 } }],
    }),
    step(6, {
      action: 'expect_screenshot',
      wording: 'The page looks like its baseline',
      status: 'failed',
      detail: '98% of the pixels differ; 1% may.',
      images: [
        { role: 'diff', path: 'diffs/home-diff.png' },
        { role: 'actual', path: 'actual.png' },
        { role: 'baseline', path: 'baseline.png' },
      ],
    }),
    step(7, { action: 'click', kind: 'gesture', wording: 'Click the Save button', status: 'skipped' }),
  ],
  { warnings: [{ message: 'Unknown field "note".', place: { file: 'specs/theme.json', line: 3 } }] },
);

export const invalid = specResult([], {
  name: 'specs/broken.json',
  title: undefined,
  verdict: 'ERROR',
  error: 'specs/broken.json:7:18 Unknown action "clik". Did you mean "click"?',
});

export const weak = specResult(opening, {
  strength: { score: 2 / 3, caught: 2, total: 3 },
  findings: [
    {
      kind: 'css-rule',
      selector: 'body.dark',
      source: 'style.css:12',
      detail: 'Without the rule body.dark the page stays white, and the spec still passes.',
      suggestion: '{ "action": "expect_style", "selector": "body", "prop": "background-color", "value": "#111827" }',
      images: [
        { role: 'before', path: 'actual.png' },
        { role: 'after', path: 'baseline.png' },
      ],
    },
  ],
});

export const probed = specResult([], {
  name: 'http://localhost:3000',
  title: undefined,
  verdict: 'FAIL',
  findings: [
    {
      kind: 'dead-control',
      selector: 'role=button[name="Theme"]',
      detail: 'Clicking the Theme button changes nothing that a person could see.',
      causes: ['It added the class "dark" to body, but no CSS rule mentions .dark.'],
      images: [{ role: 'failure', path: 'failure.png', box: { x: 40, y: 60, width: 120, height: 40 } }],
    },
  ],
});

export function runResult(specs: SpecResult[]): RunResult {
  const passed = specs.filter(({ verdict }) => verdict === 'PASS').length;
  const verdict = passed === specs.length ? 'PASS' : 'FAIL';
  return { version: 1, verdict, passed, total: specs.length, specs, report: 'report.html', ms: 73_000 };
}
