// Writes the generated pages of docs/. With --check, fails if one is out of date and writes nothing.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { mcpPage } from './docs/mcp-page.ts';
import { specPage } from './docs/spec-page.ts';

const PAGES: Record<string, () => string | Promise<string>> = { 'docs/spec.md': specPage, 'docs/mcp.md': mcpPage };

for (const [file, render] of Object.entries(PAGES)) {
  const text = await render();
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, 'utf8').replaceAll('\r\n', '\n') !== text) {
    console.error(`${file} is out of date. Run \`npm run docs\`.`);
    process.exitCode = 1;
  }
}
