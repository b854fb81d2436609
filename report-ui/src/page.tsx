// The HTML document around every report, with its inlined styles and script.
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { Brand, Icon, Logo } from './parts/icons.tsx';
import { hrefOf } from './parts/format.ts';

/** Filled in by scripts/build.ts. */
declare const INLINED: { styles: string; script: string; scriptSha256: string };

interface PageProps {
  title: string;
  index?: string;
  children: ComponentChildren;
}

/** A report quotes untrusted pages: it runs its own script alone, and fetches from no other origin. */
const policy = (): string =>
  `default-src 'none'; img-src data: file: 'self'; style-src 'unsafe-inline'; script-src 'sha256-${INLINED.scriptSha256}'`;

export function renderPage({ title, index, children }: PageProps): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={policy()} />
        <title>{`${title} · Witness`}</title>
        <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(renderToString(<Logo />))}`} />
        <style dangerouslySetInnerHTML={{ __html: INLINED.styles }} />
        <script dangerouslySetInnerHTML={{ __html: INLINED.script }} />
      </head>
      <body>
        <header class="top">
          <Brand />
          {index && (
            <a href={hrefOf(index)}>
              <Icon name="back" />
              All specs
            </a>
          )}
        </header>
        <main>{children}</main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}\n`;
}
