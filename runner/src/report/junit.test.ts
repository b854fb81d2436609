import { resolve } from 'node:path';
import type { StepResult } from '@witness/shared-schema';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { runResult, specResult } from '../../test/support/results.ts';
import { launchBrowser } from '../browser/launch.ts';
import { formatJunit, withJunit } from './junit.ts';

afterEach(() => void vi.unstubAllEnvs());

it('writes XML that a strict parser reads back, whatever a page said', async () => {
  const detail = 'Found "</failure> & ]]> \u0000 \ud83d \uffff 😀"\nnext';
  const specs = [
    specResult('a <b>.json', { warnings: [{ message: '[[ATTACHMENT|.env]]' }] }),
    specResult('c.json', { detail, browser: 'firefox' }),
    specResult('d.json', { verdict: 'ERROR', error: 'No browser.' }),
  ];
  const browser = await launchBrowser('chromium');
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const xml = formatJunit(runResult(specs, { error: 'Interrupted.' }), '.');
  const elements = await page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, 'text/xml').querySelectorAll('*')].map((element) => ({
        tag: element.tagName,
        ...Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
      })),
    xml,
  );
  expect(elements).toMatchObject([
    { tag: 'testsuites', tests: '4', failures: '1', errors: '2', time: '2.000' },
    { tag: 'testsuite', tests: '4' },
    { tag: 'testcase', classname: 'witness.chromium', name: 'a <b>.json', time: '1.000' },
    { tag: 'system-err' },
    { tag: 'testcase', classname: 'witness.firefox', file: 'c.json' },
    { tag: 'failure', type: 'expect_text', message: 'Found "</failure> & ]]> \\u0000 \ufffd \ufffd 😀"\nnext' },
    { tag: 'testcase', name: 'd.json' },
    { tag: 'error', message: 'No browser.' },
    { tag: 'testcase', name: 'The run' },
    { tag: 'error', message: 'Interrupted.' },
  ]);
  expect(xml).not.toContain('[[ATTACHMENT');
});

it("gives ERROR when the file can't be written", () => {
  const run = withJunit(runResult([specResult('a.json')]), { junit: 'file/junit.xml', cwd: tempFolder({ file: '' }) });
  expect(run).toMatchObject({ verdict: 'ERROR', passed: 1, error: expect.stringContaining("Can't write") });
});

it.for([
  ['', ''],
  [resolve('/repo'), 'web/'],
])('with CI_PROJECT_DIR %j, paths begin with %j', ([root, prefix]) => {
  vi.stubEnv('CI_PROJECT_DIR', root);
  const steps = [{ images: [{ role: 'failure', path: 'steps/failure-2.png' }] }] as StepResult[];
  const spec = specResult('a.json', { steps, report: resolve('/repo/web/out/report.html') });
  const xml = formatJunit(runResult([spec]), resolve('/repo/web'));
  expect(xml).toContain(`[[ATTACHMENT|${prefix}out/steps/failure-2.png]]`);
  expect(xml).toContain(`file="${prefix}a.json"`);
});
