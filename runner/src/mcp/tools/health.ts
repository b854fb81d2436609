// The MCP tool that reports whether a browser can be started.
import { findBrowser } from '../../browser/find.ts';
import { messageOf } from '../../support/errors.ts';
import { witnessVersion } from '../../support/version.ts';
import { defineTool } from '../tool.ts';

function whatToFix(): string | null {
  try {
    findBrowser('chromium');
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

export const health = defineTool({
  name: 'health',
  description: 'Say whether a browser is installed, and which folder paths start from.',
  input: {},
  output: { status: 'string', chromiumInstalled: 'boolean', fix: ['string', 'null'] },
  annotations: { readOnlyHint: true, openWorldHint: false },
  isInstant: true,

  async run(_args, { name, cwd }) {
    const fix = whatToFix();
    const status = fix ? 'degraded' : 'ok';
    return { result: { status, server: name, version: witnessVersion(), chromiumInstalled: !fix, fix, cwd } };
  },
});
