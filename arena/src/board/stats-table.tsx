// The leaderboard's table of pass rates, rounds, tokens, cost and time.
import { duration } from '@witness/report-ui/parts';
import type { ComponentChildren, VNode } from 'preact';
import type { AgentInfo } from '../records/record.ts';
import { FILES } from './page.tsx';
import type { Rate, RankedAgent, Stats } from './ranking.ts';

const NONE = '–';
const percent = new Intl.NumberFormat('en', { style: 'percent' }).format;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;
const dollars = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', maximumSignificantDigits: 2 }).format;

const shown = (value: number | undefined, format: (value: number) => string): string =>
  value === undefined ? NONE : format(value);

export const reachedBy = ({ host, command }: AgentInfo): string =>
  command === undefined ? (host ?? '') : 'command line';

function RateBar({ share, low, high }: Rate): VNode {
  return (
    <div class="rate">
      <strong>{percent(share)}</strong>
      <span class="interval" aria-hidden="true" style={{ '--share': share, '--low': low, '--high': high }} />
      <span class="soft">
        {Math.round(low * 100)}–{percent(high)}
      </span>
    </div>
  );
}

export function AgentName({ entry, anchor = '' }: { entry: RankedAgent; anchor?: string }): VNode {
  const { agent, submitter } = entry;
  return (
    <>
      <a href={FILES.agent(entry) + anchor}>{agent.label}</a> <span class="badge tone-accent">{agent.mode}</span>
      <small class="soft">
        {reachedBy(agent)} · from {submitter}
      </small>
    </>
  );
}

export function Table({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="card table" role="region" aria-label={label} tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

export interface StatsRow {
  rank?: number;
  name: ComponentChildren;
  stats: Stats;
}

export function StatsTable({ label, subject, rows }: { label: string; subject: string; rows: StatsRow[] }): VNode {
  const isRanked = rows.some(({ rank }) => rank !== undefined);
  return (
    <Table label={label}>
      <thead>
        <tr>
          {isRanked && <th class="rank">Rank</th>}
          <th class="name">{subject}</th>
          <th class="name">Pass rate, with 95% interval</th>
          {['Passed', 'Errors', 'Rounds', 'Tokens', 'Cost', 'Time'].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, name, stats }, index) => (
          <tr key={index}>
            {isRanked && <td class="rank">{rank}</td>}
            <th class="name" scope="row">
              {name}
            </th>
            <td class="name">{stats.rate ? <RateBar {...stats.rate} /> : <span class="soft">No verdict</span>}</td>
            <td>
              {stats.passed}/{stats.judged}
            </td>
            <td>{stats.errors > 0 ? <span class="badge tone-warn">{stats.errors}</span> : 0}</td>
            <td>{shown(stats.rounds, (rounds) => rounds.toFixed(1))}</td>
            <td>{shown(stats.tokens, compact)}</td>
            <td>{shown(stats.dollars, dollars)}</td>
            <td>{shown(stats.ms, duration)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
