// The MCP tool for `probe`.
import * as z from 'zod';
import { probeUrl } from '../../probe/probe-url.ts';
import { fitting, ifAny } from '../size-limits.ts';
import { ACTS_ON_APP, ARGUMENTS, defineTool } from '../tool.ts';

/** Most clients give up on a call after a minute. */
const DEFAULT_SECONDS = 45;
const BYTES = { findings: 2400, notes: 600 };
/** The command line's flags, as this tool's arguments. */
const ADVICE = { '--allow-writes': 'allowWrites', '--max-time': 'seconds' };

const forAgent = (note: string): string =>
  Object.entries(ADVICE).reduce(
    (text, [flag, name]) => text.replace(flag, name),
    note.replace(/ Raise --max-controls.*/, ''),
  );

export const probeUrlTool = defineTool({
  name: 'probe_url',
  description:
    'Try the controls and links of an app, with no spec, and report what is broken: dead controls and links, unreadable or covered content, errors.',
  input: {
    ...ARGUMENTS,
    allowWrites: z.boolean().optional().describe('Send non-GET requests too'),
    seconds: z.number().min(1).max(3600).optional().describe(`Default ${DEFAULT_SECONDS}`),
  },
  output: { ok: 'boolean', verdict: 'string', findings: 'array', tried: 'number', report: 'string' },
  annotations: ACTS_ON_APP,

  async run({ url, out, screenshot, allowWrites, seconds = DEFAULT_SECONDS }, call) {
    const { verdict, findings, tried, notes, finalUrl, report, error } = await probeUrl(url, {
      ...call,
      ...call.pageSettings,
      out: call.folder(out),
      allowWrites,
      maxTime: Math.round(seconds * 1000),
      onProgress: ({ done, total, trying }) => call.progress(`${done}/${total} ${trying}`),
    });
    if (error) throw new Error(forAgent(error));
    const listed = fitting(
      findings.map(({ kind, selector, detail, sources, spec, picture }) => ({
        kind,
        selector,
        detail,
        sources,
        spec,
        picture,
      })),
      BYTES.findings,
    );
    const [omitted, said] = [findings.length - listed.length, fitting(notes.map(forAgent), BYTES.notes)];
    return {
      result: {
        ok: verdict === 'PASS',
        verdict,
        findings: listed,
        omitted: ifAny(omitted),
        tried,
        finalUrl,
        notes: ifAny(said),
        report,
      },
      image: screenshot ? findings.find(({ picture }) => picture)?.picture : undefined,
    };
  },
});
