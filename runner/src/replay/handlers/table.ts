// The table of handlers, one for each action.
import { mock } from './mock.ts';
import { variableSteps } from './variable-steps.ts';
import { expectList } from './list-check.ts';
import { outside } from './outside.ts';
import { touchGestures } from './touch.ts';
import type { ActionName, Step } from '@witness/shared-schema';
import { auditPage } from '../audits/audit-page.ts';
import { changeClock } from '../page-time.ts';
import { switchRole } from '../sign-in/roles.ts';
import type { Handler, Handlers } from '../step-run.ts';
import { drag } from './drag.ts';
import { expectEffect } from './effect.ts';
import { elementChecks } from './element-checks.ts';
import { fieldGestures } from './fields.ts';
import { expectJson } from './json-check.ts';
import { keyGestures } from './keys.ts';
import { navigation } from './navigation.ts';
import { pageChecks } from './page-checks.ts';
import { pictures } from './pictures.ts';
import { pointerGestures } from './pointer.ts';
import { styleChecks } from './style-checks.ts';
import { textChecks } from './text-checks.ts';
import { trafficChecks } from './traffic-checks.ts';
import { expectView } from './view.ts';
import { upload } from './upload.ts';

/** One handler for each action of the table; a missing one fails to compile. */
const HANDLERS: Handlers<ActionName> = {
  ...navigation,
  ...pointerGestures,
  ...keyGestures,
  ...fieldGestures,
  ...textChecks,
  ...variableSteps,
  ...elementChecks,
  ...styleChecks,
  ...pageChecks,
  ...trafficChecks,
  ...pictures,
  ...touchGestures,
  ...outside,
  // A recording ends with an audit, and may have closed its first tab.
  audit: async ({ skip, tab }, run) => (tab || run.session.tabs.at(0) ? auditPage(run, skip) : 'The tab is closed.'),
  clock: changeClock,
  drag,
  mock,
  upload,
  switch_role: switchRole,
  expect_effect: expectEffect,
  expect_json: expectJson,
  expect_list: expectList,
  expect_view: expectView,
};

export const handlerOf = (step: Step): Handler<ActionName> => HANDLERS[step.action] as Handler<ActionName>;
