// Finds a check that every page passes.
import type { Step } from '../actions/table.ts';
import { collapseSpace } from '../pattern.ts';

const IN_EVERY_ADDRESS = /^(http)?$|^:?\/\/?$/;

/** Why, and what to write instead. Undefined for a step that can fail. */
export function whyItCannotFail(step: Step): string | undefined {
  switch (step.action) {
    case 'expect_text':
    case 'expect_title': {
      const isEmpty = collapseSpace(step.pattern ?? String(step.text)) === '' && !step.exact;
      return isEmpty && !('present' in step && !step.present)
        ? 'Every text contains "". To ask for no text, add "exact": true.'
        : undefined;
    }
    case 'expect_url_contains':
    case 'expect_navigation': {
      const part = 'to' in step ? step.to : String(step.text);
      return IN_EVERY_ADDRESS.test(part)
        ? `Every address contains "${part}". Use expect_url for a whole address.`
        : undefined;
    }
    case 'expect_url':
      return step.url === '*' ? 'Every address matches "*". Name a part of it.' : undefined;
    case 'expect_count':
      return step.compare === '>=' && step.count === 0 ? 'Every count is at least 0. Raise "count".' : undefined;
    case 'expect_screenshot':
      return step.threshold === 1 || step.tolerance === 255
        ? 'It lets every pixel differ. Lower "threshold" or "tolerance".'
        : undefined;
    default:
      return undefined;
  }
}
