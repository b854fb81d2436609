// Writes gestures as Playwright Test code.
import { splitAddress } from '@witness/shared-schema/secrets';
import { collapseSpace, type Modifier, type Step } from '@witness/shared-schema';
import { mimeTypeOf } from '../../../support/mime-type.ts';
import { appendPath } from '../../address.ts';
import { followersOf } from '../../gestures.ts';
import { pressLine, typeLines } from './keys.ts';
import { args, Code, js, regExpOf } from './literals.ts';
import { Refusal, type TestWriter, type Translators } from './test-writer.ts';
import { withRunValues } from './varying-values.ts';

/** Stands in for a served folder's address, which only the running test knows. */
const SERVED_AT = 'http://folder.invalid';

/** Browsers lay out no page that is taller. */
const PAST_ANY_END_PX = 33_554_432;

const repeated = (count: number, line: Code): Code =>
  count > 1 ? js`for (let done = 0; done < ${count}; done++) ${line}` : line;

const holding = (page: Code, keys: Modifier[] = [], ...lines: Code[]): Code[] => [
  ...keys.map((key) => js`await ${page}.keyboard.down(${key});`),
  ...lines,
  ...keys.map((key) => js`await ${page}.keyboard.up(${key});`),
];

/** From the base's origin, so that `baseURL` moves it. */
function addressOf({ url, path }: Step<'goto'>, base = SERVED_AT): string {
  const address = url === undefined ? appendPath(base, path) : new URL(url, `${base.replace(/\/+$/, '')}/`).href;
  const { origin } = new URL(base);
  return address.startsWith(`${origin}/`) && !address.startsWith(`${origin}//`)
    ? address.slice(origin.length)
    : address;
}

/** The address as an expression, which reads its secrets. */
export function addressCode(step: Step<'goto'>, test: TestWriter): Code {
  const parts = splitAddress(addressOf(step, test.spec.base)).map(
    (part, at) => js`${at % 2 === 1 ? test.textOf({ env: part }) : part}`.source,
  );
  return new Code(parts.filter((part) => part !== "''").join(' + '));
}

function filesOf({ files }: Step<'upload'>): unknown[] {
  if (new Set(files.map((file) => typeof file)).size > 1)
    throw new Refusal("Playwright can't take paths and content in one upload.");
  return files.map((file) =>
    typeof file === 'string'
      ? file
      : {
          name: file.name,
          mimeType: file.type ?? mimeTypeOf(file.name),
          buffer: js`Buffer.from(${file.base64}, 'base64')`,
        },
  );
}

const dialogsOf = new WeakMap<Step, Code>();

function answerDialog(step: Step<'answer_dialog'>, test: TestWriter): Code {
  // `step` is a copy, with its dates and variables filled in.
  const written = test.spec.steps[test.index]!;
  if (!dialogsOf.has(written)) {
    const answers = followersOf(test.spec.steps, test.index - 1).flatMap(([, each]) =>
      each.action === 'answer_dialog' ? each : [],
    );
    const replies = answers.map(
      (answer) =>
        answer.accept && ((answer.text ?? answer.env) === undefined || test.textOf(withRunValues(answer, test))),
    );
    const messages = test.variable('dialogs');
    test.beforeGesture(js`const ${messages} = ${test.use('answerDialogs')}(${test.page(step)}, ${replies});`);
    for (const [at, answer] of answers.entries()) dialogsOf.set(answer, js`${messages}[${at}]`);
  }
  const polled = js`await expect.poll(() => ${dialogsOf.get(written)}`;
  return step.message === undefined
    ? js`${polled}).toBeDefined();`
    : js`${polled}?.replace(/\\s+/g, ' ')).toMatch(${regExpOf(collapseSpace(step.message))});`;
}

export const gestures = {
  goto(step, test) {
    const page = test.page(step, { mayOpen: true });
    test.markGesture();
    const address = addressCode(step, test);
    const going = js`await ${page}.goto(${args(address, { timeout: step.timeout })})`;
    return step.status ? js`expect((${going})?.status()).toBe(${step.status});` : js`${going};`;
  },
  back: (step, test) => js`await ${test.page(step)}.goBack();`,
  forward: (step, test) => js`await ${test.page(step)}.goForward();`,
  reload: (step, test) => js`await ${test.page(step)}.reload();`,
  close_tab: (step, test) => js`await ${test.page(step)}.close();`,
  viewport: (step, test) =>
    js`await ${test.page(step)}.setViewportSize(${{ width: step.width, height: step.height }});`,
  wait: (step, test) => js`await ${test.page(step)}.waitForTimeout(${step.ms});`,
  switch_role() {
    throw new Refusal('A role needs a browser context of its own in Playwright.');
  },
  include() {
    throw new Refusal('Its steps were not loaded.');
  },
  click(step, test) {
    const { count, button, modifiers, position, timeout } = step;
    return repeated(
      count,
      js`await ${test.first(step)}.click(${args({ button: button === 'left' ? undefined : button, modifiers, position, timeout })});`,
    );
  },
  dblclick: (step, test) =>
    js`await ${test.first(step)}.dblclick(${args({ modifiers: step.modifiers, position: step.position, timeout: step.timeout })});`,
  hover: (step, test) =>
    js`await ${test.first(step)}.hover(${args({ position: step.position, timeout: step.timeout })});`,
  fill: (step, test) => js`await ${test.first(step)}.fill(${args(test.textOf(step), { timeout: step.timeout })});`,
  type: typeLines,
  press: (step, test) => repeated(step.count, pressLine(step, step.key, test)),
  paste: (step, test) =>
    js`await ${test.use('paste')}(${args(test.first(step, step.selector ?? ':focus'), test.textOf(step), step.html)});`,
  select_text: (step, test) => js`await ${test.use('selectText')}(${test.first(step)}, ${step.start}, ${step.end});`,
  select(step, test) {
    const options = [step.label ?? step.value ?? []]
      .flat()
      .map((one) => (step.label === undefined ? { value: one } : { label: one }));
    return [
      js`await ${test.first(step)}.focus();`,
      js`await ${test.first(step)}.selectOption(${args(options.length === 1 ? options[0] : options, { timeout: step.timeout })});`,
    ];
  },
  check: (step, test) =>
    js`await ${test.first(step)}.${step.checked ? js`check` : js`uncheck`}(${args({ timeout: step.timeout })});`,
  drag(step, test) {
    const { position, toPosition, path } = step;
    const dragging = js`await ${test.use('drag')}(${args(test.first(step), test.first(step, step.to), { position, toPosition, path })});`;
    return holding(test.page(step), step.modifiers, dragging);
  },
  scroll(step, test) {
    const to = { left: step.x, top: step.y, behavior: 'instant' };
    if (step.edge) {
      const pane = /^(html|body|)$/.test(step.selector ?? '') ? js`() => window` : js`(pane) => pane`;
      const scrolling = js`await ${test.first(step)}.evaluate(${pane}.scrollTo(${{ ...to, top: step.edge === 'top' ? 0 : PAST_ANY_END_PX }}));`;
      const drawn = js`await ${test.page(step)}.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));`;
      return repeated(step.count, js`{ ${scrolling} ${drawn} ${test.settled()[0]} }`);
    }
    if ((step.x ?? step.y) === undefined) return js`await ${test.first(step)}.scrollIntoViewIfNeeded();`;
    const isPage = /^(html|body|)$/.test(step.selector ?? '');
    return js`await ${test.first(step)}.evaluate(${isPage ? js`() => window` : js`(pane) => pane`}.scrollTo(${to}));`;
  },
  wheel: (step, test) => [
    js`await ${test.first(step)}.hover(${args({ position: step.position })});`,
    ...holding(test.page(step), step.modifiers, js`await ${test.page(step)}.mouse.wheel(${step.x}, ${step.y});`),
  ],
  upload(step, test) {
    const [target, files] = [test.first(step), filesOf(step)];
    if (step.drop) return js`await ${target}.drop(${{ files }});`;
    return /type="?file"?\]$/.test(step.selector)
      ? js`await ${target}.setInputFiles(${files});`
      : js`await ${test.use('upload')}(${target}, ${files});`;
  },
  answer_dialog: answerDialog,
} satisfies Partial<Translators<Step['action']>>;
