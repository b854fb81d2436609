// The project's specs, each with its last verdict.
import { Mark } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Recording } from '../../recording/model.ts';
import type { ListedSpec } from '../../recording/pair-api.ts';
import { Button } from '../controls.tsx';
import { dateOf } from '../home/date.ts';
import { useAttempt } from '../toast.tsx';
import { fileOf, openFromProject } from './project-files.ts';
import { type Paired, ProjectContext } from './use-project.ts';

function lastWords({ last }: ListedSpec): string {
  if (!last) return 'not run yet';
  return last.isOutdated ? `changed since its last ${last.verdict}` : `${last.verdict}, ${dateOf(Date.parse(last.at))}`;
}

interface ProjectListProps {
  paired: Paired;
  recordings: Recording[];
  onOpen: (id: string) => void;
}

export function ProjectList({ paired, recordings, onOpen }: ProjectListProps): VNode {
  const attempt = useAttempt();
  const { showPairing } = useContext(ProjectContext);
  const { root, folder, specs } = paired.project;
  const unsaved = recordings
    .map((recording) => fileOf(recording, paired))
    .flatMap((own) => (own && !own.isSaved ? own.file : []));
  return (
    <>
      <div class="list-title">
        <h2 class="one-line" title={root}>
          Specs in {root.split(/[\\/]/).at(-1)}
        </h2>
        <Button label="Pair another" look="quiet" onClick={showPairing} />
      </div>
      {specs.length === 0 ? (
        <p class="waiting">
          None yet. Save puts a recording into <code>{folder}</code>.
        </p>
      ) : (
        <ul class="card recordings project">
          {specs.map((spec) => (
            <li key={spec.file}>
              <button
                class="row"
                onClick={() => attempt(() => openFromProject(spec.file, recordings, paired).then(onOpen))}
              >
                <span aria-hidden="true">
                  <Mark outcome={spec.last && !spec.last.isOutdated ? spec.last.verdict : 'skipped'} />
                </span>
                <span>
                  <strong>{spec.title || spec.file}</strong>
                  <span class="hint">
                    {[spec.title && spec.file, lastWords(spec), unsaved.includes(spec.file) && 'unsaved edits']
                      .filter(Boolean)
                      .join(' · ')}
                  </span>
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
