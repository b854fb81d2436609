// Imports a Chrome DevTools Recorder flow as a spec.
import {
  checkSpec,
  formatIssue,
  formatNotice,
  isError,
  type Notice,
  orderFields,
  positionFinder,
  SPEC_VERSION,
} from '@witness/shared-schema';
import type { Path, SpecInput, StepInput } from '@witness/shared-schema';
import { createMask, maskAll, Variables } from '@witness/shared-schema/secrets';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { messageOf } from '../../support/errors.ts';
import { NAVIGATION_TIME_MS, STEP_TIME_MS } from '../timeouts.ts';
import { type Flow, flowSchema, LeftOut } from './devtools/flow.ts';
import { tabsOf } from './devtools/popups.ts';
import { type FlowState, navigationCheck, TRANSLATORS } from './devtools/steps.ts';

export interface ImportedFlow {
  spec: SpecInput;
  /** Steps of the flow that the spec lacks. */
  leftOut: Notice[];
  /** Steps whose meaning differs. */
  warnings: Notice[];
}

type Locate = (path: Path, message: string) => Notice;

const HOW_TO_EXPORT = "In Chrome DevTools' Recorder, choose Export, then JSON.";

function readFlow(text: string, file: string, locate: Locate): Flow {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`${file} is not JSON: ${messageOf(error)}. ${HOW_TO_EXPORT}`, { cause: error });
  }
  const { data, error } = flowSchema.safeParse(value);
  if (data) return data;
  if (checkSpec(value).spec) throw new Error(`${file} is a Witness spec already.`);
  const { path, message } = error.issues[0]!;
  const problem = `This is not a Recorder flow: ${path.join('.') || 'the file'}: ${message}. ${HOW_TO_EXPORT}`;
  throw new Error(formatNotice(locate(path as Path, problem)));
}

/** A Chrome DevTools Recorder flow, as JSON text, made into a spec. Throws if it is no flow, or leaves nothing to replay. */
export function importFlow(text: string, { file = 'flow' } = {}): ImportedFlow {
  const positionAt = positionFinder(text);
  let tree: ReturnType<typeof parseTree>;
  const locate: Locate = (path, message) => {
    const node = (tree ??= parseTree(text)) && findNodeAtLocation(tree, [...path]);
    return node || path.length === 0
      ? { message, place: { file, ...positionAt(node?.offset ?? 0) } }
      : locate(path.slice(0, -1), message);
  };
  const flow = readFlow(text, file, locate);
  const [leftOut, warnings]: [Notice[], Notice[]] = [[], []];
  const state: FlowState = { held: new Set(), variables: new Variables(), made: [], rest: [], warn: () => {} };
  const tabs = tabsOf(flow.steps);

  const steps = flow.steps.flatMap((step, index): StepInput[] => {
    const notice = (words: string): Notice => locate(['steps', index], `Step ${index + 1}, ${step.type}: ${words}`);
    Object.assign(state, {
      rest: flow.steps.slice(index + 1),
      warn: (words: string) => warnings.push(notice(words)),
    });
    const tab = tabs[index];
    if (tab && tabs.indexOf(tab) === index) {
      state.warn(
        `${step.target} is taken to be tab ${tab}. If it is a frame from another site, write "frame" in place of "tab".`,
      );
    }
    try {
      const translate = TRANSLATORS.get(step.type);
      if (!translate) throw new LeftOut('Witness does not know this kind of step.');
      const made = [...translate(step, state), ...navigationCheck(step)];
      state.made.push(...made);
      return made.map((each) => orderFields({ ...each, tab, timeout: step.timeout }));
    } catch (error) {
      if (!(error instanceof LeftOut)) throw error;
      leftOut.push(notice(error.message));
      return [];
    }
  });

  const opening = steps.findIndex(({ action }) => action === 'goto');
  if (opening < 0) throw new Error(`${file} never opens a page, so there is nothing to replay. Add a "navigate" step.`);
  const size = steps.slice(0, opening).findLast((step) => step.action === 'viewport');
  // Chrome's own default is the same as Witness's, which still stretches for a slow server.
  const timeout = flow.timeout !== undefined && flow.timeout > STEP_TIME_MS ? flow.timeout : undefined;
  const withTime = (step: StepInput): StepInput =>
    timeout && step.action === 'goto'
      ? { ...step, timeout: step.timeout ?? Math.max(timeout, NAVIGATION_TIME_MS) }
      : step;
  const mask = createMask(state.variables.values);
  const written: SpecInput = {
    version: SPEC_VERSION,
    settle: true,
    title: flow.title && mask(flow.title),
    comment: leftOut.length > 0 ? leftOut.map(({ message }) => `Left out of the flow. ${mask(message)}`) : undefined,
    base: state.base,
    viewport: size && { width: size.width, height: size.height },
    timeout,
    steps: steps.slice(opening).map(withTime),
  };
  const spec = JSON.parse(JSON.stringify(written)) as SpecInput;
  const fault = checkSpec(spec).issues.find(isError);
  if (fault) throw new Error(`${file} would not make a valid spec. ${formatIssue(fault)}`);
  return { spec, ...maskAll({ leftOut, warnings }, mask) };
}
