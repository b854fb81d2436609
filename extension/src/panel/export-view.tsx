// The screen that gives out the spec, and says how to run it.
import { Note, runCommand } from '@witness/report-ui/parts';
import { checkSpec, formatIssue } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { exportSpec, toSpec } from '../recording/export.ts';
import type { Recording } from '../recording/model.ts';
import { addressKey, stepNumbersOf } from '../recording/numbering.ts';
import { signOutWarning } from '../recording/signed-in.ts';
import { secretNamesOf, warningsOf } from '../recording/warnings.ts';
import { Button, Screen, TitleBar } from './controls.tsx';
import { download, fileNameOf } from './files.ts';
import { Snippet, Task, useCopy } from './tasks.tsx';

export function ExportView({ recording, onBack }: { recording: Recording; onBack: () => void }): VNode {
  const copy = useCopy();
  const spec = exportSpec(recording);
  const file = fileNameOf(recording);
  const secrets = secretNamesOf(recording);
  const { storageState, base } = recording.settings;
  const numbers = stepNumbersOf(recording);
  const warned = recording.entries.filter((entry) =>
    [...warningsOf(entry), ...signOutWarning(recording, entry)].some(({ kind }) => kind !== 'secret'),
  );
  const places = new Intl.ListFormat('en').format(
    warned.map(({ id }) => String(numbers.get(addressKey({ entry: id })) ?? '?')),
  );
  return (
    <Screen header={<TitleBar title="Export" onBack={onBack} />}>
      {checkSpec(JSON.parse(JSON.stringify(toSpec(recording)))).issues.map((issue) => (
        <Note key={formatIssue(issue)} tone={issue.severity === 'error' ? 'fail' : 'warn'}>
          {formatIssue(issue)}
        </Note>
      ))}
      {warned.length > 0 && (
        <Note>
          {warned.length > 1 ? `Steps ${places} still have warnings.` : `Step ${places} still has a warning.`} A
          recording of a broken app keeps the bug.
        </Note>
      )}
      <ol class="how tasks">
        <Task title="Save the spec in your project">
          <code class="soft">{file}</code>
          <div class="actions">
            <Button label="Download" icon="download" look="primary" onClick={() => download(file, spec)} />
            <Button label="Copy the spec" icon="copy" onClick={() => copy(spec, 'spec')} />
          </div>
        </Task>
        {storageState && (
          <Task title="Save the sign-in">
            <p class="soft">
              The spec reads <code>{storageState}</code> from the folder where you run it.
            </p>
            <Note icon="lock">
              Whoever has that file can act as you. Keep it out of git: add it to <code>.gitignore</code>.
            </Note>
          </Task>
        )}
        {secrets.length > 0 && (
          <Task title={secrets.length > 1 ? 'Set its secrets' : 'Set its secret'}>
            <p class="soft">
              In the environment, or in the config's secrets file (by default <code>.env</code>). Keep that out of git.
            </p>
            <Snippet text={secrets.map((name) => `${name}=`).join('\n')} what="variables" />
          </Task>
        )}
        <Task title="Run it">
          <Snippet text={runCommand(file)} what="command" />
          {base && (
            <p class="soft">
              The app must be running at {base}. For another address, add <code>--url</code>.
            </p>
          )}
        </Task>
      </ol>
      <details class="preview">
        <summary>Read the spec</summary>
        <pre tabIndex={0}>{spec}</pre>
      </details>
    </Screen>
  );
}
