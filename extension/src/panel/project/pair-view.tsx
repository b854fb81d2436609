// The screen that takes the runner's code, and the line that leads to it.
import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { Button, Field, Screen, TitleBar, useFocusWithin } from '../controls.tsx';
import { Snippet, Task } from '../tasks.tsx';
import { Say } from '../toast.tsx';
import { NoRunner, PAIR_COMMAND, pairWith } from './runner-calls.ts';
import { ProjectContext } from './use-project.ts';

export function PairLine({ onPair }: { onPair: () => void }): VNode {
  const { trouble } = useContext(ProjectContext);
  return (
    <div class="pair-line">
      {trouble && !(trouble instanceof NoRunner) ? (
        <p class="hint refusal">{trouble.message}</p>
      ) : (
        <p class="hint">
          {trouble ? 'The runner has stopped. Run' : 'To replay and save here, run'} <code>{PAIR_COMMAND}</code>
        </p>
      )}
      <Button label="Pair" onClick={onPair} />
    </div>
  );
}

export function PairView({ onBack }: { onBack: () => void }): VNode {
  const say = useContext(Say);
  const form = useFocusWithin<HTMLFormElement>('input');
  const [code, setCode] = useState('');
  const [problem, setProblem] = useState<string>();
  const submit = (event: Event): void => {
    event.preventDefault();
    pairWith(code).then(
      () => (say({ text: 'Paired.' }), onBack()),
      (error: Error) => setProblem(error.message),
    );
  };
  return (
    <Screen header={<TitleBar title="Pair with your project" onBack={onBack} />}>
      <p>Paired, the panel replays and stabilizes a recording, and saves it among your project’s specs.</p>
      <ol class="how tasks">
        <Task title="In your project, run">
          <Snippet text={`npx --no -- ${PAIR_COMMAND}`} what="command" />
        </Task>
        <Task title="Enter the code that it shows">
          <form class="stack" ref={form} onSubmit={submit}>
            <Field label="Code" isCode example="41873-482915" value={code} onInput={setCode} />
            {problem && (
              <p class="refusal" role="alert">
                {problem}
              </p>
            )}
            <Button label="Pair" look="primary" />
          </form>
        </Task>
      </ol>
      <p class="hint">
        The two talk on this machine only. A secret that you typed is passed in memory, and never written.
      </p>
    </Screen>
  );
}
