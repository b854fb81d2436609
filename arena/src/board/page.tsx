// The HTML layout and the file names that all pages of the leaderboard share.
import { Brand, Icon, Logo } from '@witness/report-ui/parts';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { ArenaRecord } from '../records/record.ts';
import type { Task } from '../tasks.ts';
import type { RankedAgent } from './ranking.ts';

/** The board quotes what strangers submit, so it runs no script at all. */
const POLICY = "default-src 'none'; img-src data:; style-src 'self' file: 'unsafe-inline'";
const NAME_DIGITS = 16;

/** The site is one flat folder. No name comes from a submitter's text. */
export const FILES = {
  index: 'index.html',
  styles: 'arena.css',
  task: ({ id }: Pick<Task, 'id'>): string => `task-${id}.html`,
  agent: ({ key }: Pick<RankedAgent, 'key'>): string => `agent-${key.slice(0, NAME_DIGITS)}.html`,
  record: ({ sha256 }: ArenaRecord, type = 'html'): string => `record-${sha256.slice(0, NAME_DIGITS)}.${type}`,
};

export const TO_BOARD = { href: FILES.index, words: 'Leaderboard' };

export function renderPage(title: string, back: typeof TO_BOARD | undefined, children: ComponentChildren): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{`${title} · Witness`}</title>
        <link rel="stylesheet" href={FILES.styles} />
        <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(renderToString(<Logo />))}`} />
      </head>
      <body>
        <header class="top">
          <Brand />
          {back && (
            <a href={back.href}>
              <Icon name="back" />
              {back.words}
            </a>
          )}
        </header>
        <main>{children}</main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}\n`;
}
