// The details of a failed step: expected and found, causes, page events and pictures.
import { detailBesideDiff, diffWords, type PageEvent, type StepResult, type TextRun } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { coloursIn, WithSwatches } from '../parts/colours.tsx';
import { Note } from '../parts/note.tsx';
import { Comparison, isCompared } from './image-comparison.tsx';
import { WireframePair } from './wireframes.tsx';
import { Sources } from './sources.tsx';
import { Picture } from './picture.tsx';

const TEXT_CHECKS = /^expect_(text|value|title|url|attribute|order)/;

function Value({ text, runs }: { text: string; runs?: TextRun[] }): VNode {
  if (text === '') return <em class="soft">nothing</em>;
  if (!runs) return <WithSwatches text={text} />;
  return <>{runs.map((run, index) => (run.kind === 'same' ? run.text : <mark key={index}>{run.text}</mark>))}</>;
}

function ExpectedAndFound({ step: { action, expected = '', found = '', difference } }: { step: StepResult }): VNode {
  const isText = TEXT_CHECKS.test(action) && coloursIn(expected).length === 0;
  const runs = difference ?? (isText ? diffWords(expected, found) : undefined);
  return (
    <dl class="values">
      <div class="tone-pass">
        <dt>Expected</dt>
        <dd>
          <Value text={expected} runs={runs?.filter(({ kind }) => kind !== 'found')} />
        </dd>
      </div>
      <div class="tone-fail">
        <dt>Found</dt>
        <dd>
          <Value text={found} runs={runs?.filter(({ kind }) => kind !== 'expected')} />
        </dd>
      </div>
    </dl>
  );
}

/** Only Witness's own commands, since other backticks may be a page's text. They stand at the odd indexes. */
function WithCommands({ text }: { text: string }): VNode {
  const parts = text.split(/`(witness [a-z]+(?: --[a-z-]+)*)`/);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 ? <code key={index}>{part}</code> : <WithSwatches key={index} text={part} />,
      )}
    </>
  );
}

export function Causes({ causes = [], title = 'Cause' }: { causes?: string[]; title?: string }): VNode | null {
  if (causes.length === 0) return null;
  return (
    <Note tone="accent" icon="cause">
      <strong>{title}</strong>
      {causes.map((cause) => (
        <p key={cause}>
          <WithCommands text={cause} />
        </p>
      ))}
    </Note>
  );
}

const EVENT_NAMES: Record<PageEvent['kind'], string> = {
  console: 'Console',
  pageerror: 'Uncaught',
  network: 'Network',
  dialog: 'Dialog',
};

/** A page that logs in a loop would otherwise bury the steps. */
const MAX_EVENTS_IN_VIEW = 5;

function EventList({ events }: { events: PageEvent[] }): VNode {
  return (
    <ul class="events">
      {events.map(({ kind, message, url, ignored }, index) => (
        <li key={index} class={ignored || kind === 'dialog' ? 'tone-quiet' : 'tone-fail'}>
          <span class="badge">
            {EVENT_NAMES[kind]}
            {ignored && ', ignored'}
          </span>
          <code>
            {message}
            {url && !message.includes(url) && <span class="soft"> {url}</span>}
          </code>
        </li>
      ))}
    </ul>
  );
}

export function Events({ events = [] }: { events?: PageEvent[] }): VNode | null {
  if (events.length === 0) return null;
  const more = events.slice(MAX_EVENTS_IN_VIEW);
  return (
    <>
      <EventList events={events.slice(0, MAX_EVENTS_IN_VIEW)} />
      {more.length > 0 && (
        <details>
          <summary>{more.length} more</summary>
          <EventList events={more} />
        </details>
      )}
    </>
  );
}

export function FailureDetails({ step }: { step: StepResult }): VNode {
  const { expected, found, images = [] } = step;
  const compared = images.filter(isCompared);
  // A candidate for a missing baseline has nothing to be compared with, and stands for the failure's picture.
  const picture = compared.length > 1 ? undefined : (compared[0] ?? images.find(({ role }) => role === 'failure'));
  const alt = `The page when step ${step.number} failed${picture?.box ? ', with its element outlined' : ''}`;
  return (
    <>
      <div class="evidence">
        <div class="stack">
          <p class="detail">
            <WithSwatches text={detailBesideDiff(step)} />
          </p>
          {expected !== undefined && found !== undefined && <ExpectedAndFound step={step} />}
          <Causes causes={step.causes} />
          <Events events={step.events} />
        </div>
        {picture && <Picture image={picture} alt={alt} />}
      </div>
      <Sources sources={step.sources} />
      {step.wireframes && <WireframePair wireframes={step.wireframes} />}
      {compared.length > 1 && <Comparison images={images} />}
    </>
  );
}
