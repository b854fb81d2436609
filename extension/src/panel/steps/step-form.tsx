// The form for a step's fields, used to edit a step and to add a check.
import { Note } from '@witness/report-ui/parts';
import { fieldsOf, kindOf, type StepInput } from '@witness/shared-schema';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Edit, selectorOf } from '../../recording/edits.ts';
import { isFragile } from '../../recording/warnings.ts';
import { Button, Choices, Field, Tick, useFocusWithin } from '../controls.tsx';
import { useEditing } from './editing.ts';
import { stepProblem } from './step-problem.ts';

/** The fields that a person may edit, where a step has them. */
const LABELS: Record<string, string> = {
  text: 'Text',
  pattern: 'Pattern',
  value: 'Value',
  env: 'Variable',
  label: 'Option',
  path: 'Path',
  url: 'Address',
  key: 'Key',
  name: 'Name',
  message: 'Message',
  class: 'Class',
  count: 'Count',
  status: 'Status',
  ms: 'Milliseconds',
  latitude: 'Latitude',
  longitude: 'Longitude',
  width: 'Width',
  height: 'Height',
  x: 'Across',
  y: 'Down',
  reason: 'Reason',
};
const NUMBERS = ['count', 'status', 'ms', 'width', 'height', 'x', 'y', 'latitude', 'longitude'];
const HINTS: Record<string, string> = {
  pattern: '{number}, {date}, {time}, {age} and {id} stand for a value of that type, and * for any text.',
  env: 'The spec holds this name, never the value.',
};
/** Each with its value when it is left out. */
const SWITCHES: Record<string, [label: string, usual: boolean]> = {
  exact: ['The whole text, not only a part', false],
  inside: ['An element within it reads just this', false],
  ordered: ['In this order', false],
  ring: ['The focus must show', false],
  checked: ['Ticked', true],
  enabled: ['Enabled', true],
  accept: ['Accept the dialog', true],
};

/** The fields that hold a list of texts, with what one of them is called. */
const LISTS: Record<string, string> = { texts: 'Text', items: 'Item', without: 'Absent item' };

/** What isn't yet a whole number stays text, so that it can be typed on, and the check of the step names it. */
const asNumber = (text: string): number | string =>
  String(Number(text)) === text && text !== 'NaN' ? Number(text) : text;

interface StepFieldsProps {
  step: StepInput;
  selectors: string[];
  onChange: (step: StepInput) => void;
  /** Stands between the values and the selector. */
  children?: ComponentChildren;
}

export function StepFields({ step, selectors, onChange, children }: StepFieldsProps): VNode {
  const values: Record<string, unknown> = step;
  const set = (name: string, value: unknown): void => onChange({ ...step, [name]: value });
  const isExpected = (name: string): boolean => kindOf(step) === 'check' && ['text', 'pattern', 'value'].includes(name);
  const editable = Object.entries(LABELS).filter(([name]) => ['string', 'number'].includes(typeof values[name]));
  const styles = step.action === 'expect_style' ? step.styles : undefined;
  const switches = { ...SWITCHES };
  if (step.action === 'expect_list') switches.exact = ['No other items', false];
  else if (values.inside) delete switches.exact;
  const selector = selectorOf(step);
  return (
    <>
      {editable.map(([name, label]) => (
        <Field
          key={name}
          label={isExpected(name) ? `Expected ${label.toLowerCase()}` : label}
          hint={HINTS[name]}
          isCode={name === 'env' || (name === 'value' && step.action === 'expect_style')}
          value={String(values[name])}
          onInput={(text) => set(name, NUMBERS.includes(name) ? asNumber(text) : text)}
        />
      ))}
      {Object.entries(styles ?? {}).map(([prop, value]) => (
        <Field
          key={prop}
          label={prop}
          isCode
          value={String(value)}
          onInput={(text) => set('styles', { ...styles, [prop]: text })}
        />
      ))}
      {Object.entries(LISTS).flatMap(([name, label]) =>
        ((values[name] ?? []) as string[]).map((value, index, all) => (
          <Field
            key={`${name} ${index}`}
            label={`${label} ${index + 1}`}
            value={value}
            onInput={(text) => set(name, all.with(index, text))}
          />
        )),
      )}
      {Object.entries(switches)
        .filter(([name]) => name in fieldsOf(step.action))
        .map(([name, [label, usual]]) => (
          <Tick key={name} label={label} checked={Boolean(values[name] ?? usual)} onChange={(on) => set(name, on)} />
        ))}
      {selector && kindOf(step) === 'gesture' && (
        <Tick
          label="Optional: skip it when its element isn’t there"
          checked={step.optional ?? false}
          onChange={(on) => set('optional', on || undefined)}
        />
      )}
      {children}
      {selector && (
        <div class="code">
          <Choices
            label="Found by"
            look="selectors"
            options={selectors}
            value={selector}
            onChange={(other) => set('selector', other)}
          />
        </div>
      )}
      {isFragile(selector) && <Note>This finds the element by its position, which a new neighbour would change.</Note>}
    </>
  );
}

interface StepFormProps {
  step: StepInput;
  /** The step as it is stored, if it is. */
  earlier?: StepInput;
  /** What saving does. */
  edit: Edit;
  name: string;
  /** Its step's place in the list. */
  place?: number;
  onClose: () => void;
  /** Buttons for the start of the last line, and for its end. */
  tools?: ComponentChildren;
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** Saves only a step that the runner would accept. Only Cancel and Escape drop what was entered: any other way out saves it. */
export function StepForm({
  step,
  earlier,
  edit,
  name,
  place,
  onClose,
  tools,
  actions,
  children,
}: StepFormProps): VNode {
  const { recording, edit: send, saveForm } = useEditing();
  const form = useFocusWithin<HTMLFormElement>('input:not([type=radio]), textarea, :checked, button:enabled');
  const [problem, setProblem] = useState<string>();
  // The focus brings only one field into view, and the buttons stand last. A problem or a move pushes them out again.
  useLayoutEffect(() => {
    form.current?.scrollIntoView({ block: 'nearest' });
    if (problem) form.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [problem, place]);
  const save = async (done?: string): Promise<boolean> => {
    if (step !== earlier) {
      const found = stepProblem(recording, edit, step, earlier);
      setProblem(found);
      if (found) form.current?.querySelector('input')?.focus();
      if (found || !(await send(edit, done))) return false;
    }
    onClose();
    return true;
  };
  useLayoutEffect(() => {
    saveForm.current = () => save(earlier ? 'Saved your edit.' : 'Added the check.');
    return () => void (saveForm.current = undefined);
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    void save();
  };
  return (
    <form
      class="stack step-form"
      ref={form}
      aria-label={name}
      onSubmit={submit}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      {children}
      {problem && (
        <p class="refusal" role="alert">
          {problem}
        </p>
      )}
      <div class="actions">
        {tools}
        <span class="spacer" />
        <Button label="Cancel" look="quiet" onClick={onClose} />
        {actions}
      </div>
    </form>
  );
}
