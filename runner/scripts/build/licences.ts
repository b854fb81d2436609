// Collects the licences of the bundled packages.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Inlined by the builds of the report and the extension, whose inputs aren't seen from here. */
const INLINED_ELSEWHERE = ['preact', 'preact-render-to-string', 'diff', 'ivya', 'wxt'].map(
  (name) => `node_modules/${name}`,
);

/** The packages inlined in dist/ ask that their licences travel with them. */
export function writeLicences(inputs: string[]): void {
  const inlined = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  const notices = [...new Set([...inlined, ...INLINED_ELSEWHERE])].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : ''}\n`;
  });
  writeFileSync('dist/third-party-licences.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
}
