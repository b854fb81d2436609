// Scores a subject for each tool, and formats a set's scores as a Markdown table.
import type { Subject } from '../recorder/subject.ts';
import type { PeerResult } from './job.ts';
import type { Failures } from './matchers.ts';
import { type Setting, SETTINGS } from './settings.ts';

export interface Score {
  tool: string;
  subject: Subject;
  /** Without this, no fault counts as caught and no harmless edit as passed. */
  replayed: boolean;
  caught: number;
  harmlessPassed: number;
  bytes: number;
  seconds?: number;
}

/** Both matchers in one test, which fails when either does. */
const PAIRS: Setting[][] = [
  ['aria', 'screenshot'],
  ['aria-edited', 'screenshot-100px'],
  ['aria-edited', 'screenshot-1%'],
];

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function scorePeers(subject: Subject, result: PeerResult): Score[] {
  return [...SETTINGS.map((setting) => [setting]), ...PAIRS].map((settings) => {
    const fails = (failures: Failures): boolean => settings.some((setting) => failures[setting]);
    const replayed = !fails(result.clean);
    return {
      tool: settings.join(' + '),
      subject,
      replayed,
      caught: replayed ? Object.values(result.faults).filter(fails).length : 0,
      harmlessPassed: replayed ? Object.values(result.harmless).filter((failures) => !fails(failures)).length : 0,
      bytes: sum(settings.map((setting) => result.bytes[setting]!)),
      seconds: settings.length === 1 ? result.seconds[settings[0]!] : undefined,
    };
  });
}

function row(tool: string, scores: Score[]): string[] {
  const total = (count: (score: Score) => number): number => sum(scores.map(count));
  const times = scores.flatMap(({ seconds }) => seconds ?? []);
  return [
    tool,
    `${total(({ replayed }) => Number(replayed))}/${scores.length}`,
    `${total(({ caught }) => caught)}/${total(({ subject }) => subject.faults.length)}`,
    `${total(({ harmlessPassed }) => harmlessPassed)}/${total(({ subject }) => subject.harmless.length)}`,
    (total(({ bytes }) => bytes) / scores.length / 1000).toFixed(0),
    times.length > 0 ? `${(sum(times) / times.length).toFixed(1)} (${times.length})` : '',
  ];
}

export function formatScores(set: string, scores: Score[]): string {
  const head = [set, 'Replayed', 'Faults caught', 'Harmless edits passed', 'kB a journey', 'Seconds a journey (timed)'];
  const tools = [...new Set(scores.map(({ tool }) => tool))];
  const rows = tools.map((tool) =>
    row(
      tool,
      scores.filter((score) => score.tool === tool),
    ),
  );
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
