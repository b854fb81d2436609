// The lines of the app's source that a failure names, each with a link that opens it in an editor.
import type { Source } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { hrefOf, placeText } from '../parts/format.ts';

/** VS Code's. A Windows path keeps its drive's colon. */
function editorLink({ path, line }: Source): string {
  const encoded = hrefOf(`/${path.replaceAll('\\', '/')}`).replace(/^(\/\w)%3A/, '$1:');
  return `vscode://file${encoded}:${line}`;
}

function Lines({ source: { lines, from, line } }: { source: Source }): VNode {
  const indent = Math.min(...lines.map((text) => text.search(/\S/)).filter((at) => at >= 0));
  return (
    <pre>
      {lines.map((text, index) => (
        <span
          key={index}
          class={from + index === line ? 'source-line named' : 'source-line'}
          data-number={from + index}
        >
          {text.slice(indent)}
        </span>
      ))}
    </pre>
  );
}

export function Sources({ sources = [] }: { sources?: Source[] }): VNode | null {
  if (sources.length === 0) return null;
  return (
    <div class="sources">
      {sources.map((source, index) => (
        <figure key={index}>
          <figcaption>
            <code>{placeText(source)}</code>
            <a href={editorLink(source)}>Open in VS Code</a>
          </figcaption>
          <Lines source={source} />
        </figure>
      ))}
    </div>
  );
}
