// Writes checks of elements as Playwright Test code.
import { isByMeaning } from '@witness/shared-schema/evidence';
import { DEFAULT_THRESHOLD, parsePattern } from '@witness/shared-schema';
import { kebabCase } from '@witness/shared-schema/css-name';
import { collapseSpace, escapePattern, expectedStyles, type Step } from '@witness/shared-schema';
import { fileNameOf } from '../../picture-name.ts';
import { args, type Code, js, regExpOf, textMatcher } from './literals.ts';
import { asComputed } from './style-values.ts';
import { Refusal, type TestWriter, type Translators } from './test-writer.ts';

const not = (isWanted: boolean): Code => (isWanted ? js`` : js`.not`);
const timed = ({ timeout }: Step, more?: object): object => ({ ...more, timeout });

/** For a whole text: a string where the pattern has no placeholder. */
function wholeMatcher(pattern: string): string | RegExp {
  const { literals, gaps } = parsePattern(collapseSpace(pattern));
  return gaps.length === 0 ? literals[0]! : textMatcher({ pattern, exact: true });
}

function expectInside(step: Step<'expect_text'>, test: TestWriter): Code[] {
  const matcher = wholeMatcher(step.pattern ?? escapePattern(String(step.text)));
  const text = matcher instanceof RegExp ? js`expect.stringMatching(${matcher})` : matcher;
  test.use('partsOf');
  const polled = args(js`() => ${test.use('textsIn')}(${test.all(step)})`, timed(step));
  return [
    ...(step.present ? [] : test.settled()),
    ...(step.present && !isByMeaning(step.selector)
      ? []
      : [js`await expect(${test.first(step)}).toBeAttached(${args(timed(step))});`]),
    js`await expect.poll(${polled})${not(step.present)}.toContainEqual(${text});`,
  ];
}

function expectList(step: Step<'expect_list'>, test: TestWriter): Code[] {
  const expected = {
    items: step.items?.map(wholeMatcher),
    without: step.without?.map(wholeMatcher),
    count: step.count ?? (step.exact ? step.items?.length : undefined),
    ordered: step.ordered || undefined,
    timeout: step.timeout ?? test.spec.timeout,
  };
  test.use('partsOf');
  // An item may be doubled a moment after it was first listed.
  return [
    ...(step.transient ? [] : test.settled()),
    js`await ${test.use('expectList')}(${test.all(step)}, ${expected});`,
  ];
}

function expectText(step: Step<'expect_text'>, test: TestWriter): Code[] {
  if (step.inside) return expectInside(step, test);
  if (/^(head[ >]+)?title$/.test(step.selector)) return [expectTitle(step, test)];
  const [element, matcher] = [test.first(step), textMatcher(step)];
  const isAbsence = !step.present || matcher === '';
  const isWhole = step.exact || matcher instanceof RegExp;
  // The recorder writes down a region's text as Witness reads it, and innerText often reads it otherwise.
  if ((isAbsence || test.spec.settle) && !step.includeHidden) {
    const assertion = matcher instanceof RegExp ? js`toMatch` : step.exact ? js`toBe` : js`toContain`;
    const polled = args(js`() => ${test.use('shownText')}(${element})`, timed(step));
    return [
      ...(isAbsence ? test.settled() : []),
      js`await expect.poll(${polled})${not(step.present)}.${assertion}(${matcher});`,
    ];
  }
  const isDrawn = !step.includeHidden;
  const options = !isDrawn
    ? timed(step)
    : step.timeout === undefined
      ? test.use('asSeen')
      : js`{ ...${test.use('asSeen')}, timeout: ${step.timeout} }`;
  const subject = isDrawn ? js`${element}.filter({ visible: true })` : element;
  return [
    js`await expect(${subject})${not(step.present)}.${isWhole ? js`toHaveText` : js`toContainText`}(${args(matcher, options)});`,
  ];
}

function expectTitle(step: Step<'expect_title' | 'expect_text'>, test: TestWriter): Code {
  const matcher = textMatcher(step.exact ? step : { pattern: step.pattern ?? escapePattern(String(step.text)) });
  return js`await expect(${test.page(step)})${not(!('present' in step) || step.present)}.toHaveTitle(${args(matcher, timed(step))});`;
}

const valueMatcher = ({ value, pattern }: { value?: string | number; pattern?: string }): string | RegExp | undefined =>
  pattern === undefined ? value?.toString() : regExpOf(pattern, { exact: true });

const masksOf = (step: Step<'screenshot' | 'expect_screenshot'>, test: TestWriter): Code[] | undefined =>
  step.mask?.map((selector) => test.all(step, selector));

const refuse = (why: string) => (): never => {
  throw new Refusal(why);
};

export const elementChecks = {
  expect_text: expectText,
  expect_title: expectTitle,
  expect_list: expectList,
  expect_order(step, test) {
    const order = new RegExp(
      step.texts
        .map((text) => (textMatcher({ pattern: escapePattern(collapseSpace(text)) }) as RegExp).source)
        .join('.*'),
      's',
    );
    return js`await expect.poll(${args(js`() => ${test.use('shownText')}(${test.first(step)})`, timed(step))}).toMatch(${order});`;
  },
  expect_visible: (step, test) => js`await expect(${test.first(step)}).toBeVisible(${args(timed(step))});`,
  expect_hidden: (step, test) => [
    ...test.settled(),
    js`await expect(${test.all(step)}.filter({ visible: true })).toHaveCount(${args(0, timed(step))});`,
  ],
  expect_on_screen: (step, test) => [
    ...(step.onScreen ? [] : [js`await expect(${test.first(step)}).toBeAttached();`]),
    js`await expect(${test.first(step)})${not(step.onScreen)}.toBeInViewport(${args(timed(step))});`,
  ],
  expect_enabled: (step, test) =>
    js`await expect(${test.first(step)}).${step.enabled ? js`toBeEnabled` : js`toBeDisabled`}(${args(timed(step))});`,
  expect_focused: (step, test) => [
    js`await expect(${test.first(step)})${not(step.focused)}.toBeFocused(${args(timed(step))});`,
    ...(step.ring && step.focused
      ? [
          js`await expect.poll(${args(js`() => ${test.use('showsFocus')}(${test.first(step)})`, timed(step))}).toBe(true);`,
        ]
      : []),
  ],
  expect_value: (step, test) =>
    js`await expect(${test.first(step)}).toHaveValue(${args(step.env ? test.textOf(step) : valueMatcher(step), timed(step))});`,
  expect_checked: (step, test) =>
    js`await expect(${test.first(step)})${not(step.checked)}.toBeChecked(${args(timed(step))});`,
  expect_attribute(step, test) {
    const value = valueMatcher(step);
    return js`await expect(${test.first(step)})${not(step.present)}.toHaveAttribute(${args(step.name, ...(value === undefined ? [] : [value]), timed(step))});`;
  },
  expect_class: (step, test) =>
    (step.present ? [step.class.trim()] : step.class.trim().split(/\s+/)).map(
      (names) => js`await expect(${test.first(step)})${not(step.present)}.toContainClass(${args(names, timed(step))});`,
    ),
  expect_count(step, test) {
    const { count, compare } = step;
    const matches = step.includeHidden ? test.all(step) : js`${test.all(step)}.filter({ visible: true })`;
    const bound = compare === '>=' ? js`toBeGreaterThanOrEqual` : js`toBeLessThanOrEqual`;
    return [
      ...(compare === '<=' || count === 0 ? test.settled() : []),
      compare === '=='
        ? js`await expect(${matches}).toHaveCount(${args(count, timed(step))});`
        : js`await expect.poll(${args(js`() => ${matches}.count()`, timed(step))}).${bound}(${count});`,
    ];
  },
  expect_style(step, test) {
    const pseudo = step.pseudo?.replace(/^:+/, '');
    const styles = expectedStyles(step);
    const checks = styles.map(([written, value]) => {
      const prop = kebabCase(written);
      const { computed, isDoubtful } = asComputed(prop, value.trim());
      if (isDoubtful)
        test.caveats.push(`Playwright compares ${prop} as text: write ${value} as the browser computes it.`);
      const isText = typeof computed === 'string';
      if (step.tolerance) {
        const found = js`await ${test.use('styleOf')}(${args(test.first(step), prop, step.pseudo)})`;
        const polled = args(
          js`async () => ${test.use('pixelsApart')}(${found}, ${isText ? computed : '0px'})`,
          timed(step),
        );
        return js`await expect.poll(${polled}).toBeLessThanOrEqual(${step.tolerance});`;
      }
      const [was, token] = [step.was?.[written]?.toString(), step.tokens?.[written]];
      if (isText && (was ?? token)) {
        const asked = { prop, value: computed, was, token, pseudo: step.pseudo };
        return js`await expect.poll(${args(js`() => ${test.use('tunedStyle')}(${test.first(step)}, ${asked})`, timed(step))}).toBe(${computed});`;
      }
      return /^(before|after|)$/.test(pseudo ?? '')
        ? js`await expect(${test.first(step)}).toHaveCSS(${args(prop, computed, timed(step, { pseudo }))});`
        : js`await expect.poll(() => ${test.use('styleOf')}(${test.first(step)}, ${prop}, ${`::${pseudo}`})).${isText ? js`toBe` : js`toMatch`}(${computed});`;
    });
    if (!/^(before|after)$/.test(pseudo ?? '') || styles.some(([prop]) => prop === 'content')) return checks;
    // A pseudo-element that is not drawn still inherits its styles.
    const isDrawn = js`await expect(${test.first(step)}).not.toHaveCSS(${args('content', 'none', timed(step, { pseudo }))});`;
    return [isDrawn, ...checks];
  },
  capture_style(step, test) {
    const name = test.variable('styleBefore');
    test.captured.set(step.var, name);
    return [
      ...test.settled(),
      js`const ${name} = await ${test.use('styleOf')}(${args(test.first(step), kebabCase(step.prop), step.pseudo)});`,
    ];
  },
  expect_style_changed(step, test) {
    const reading = js`() => ${test.use('styleOf')}(${args(test.first(step), kebabCase(step.prop), step.pseudo)})`;
    return js`await expect.poll(${args(reading, timed(step))}).not.toBe(${test.captured.get(step.var)});`;
  },
  expect_effect: refuse(
    "It compares an element's whole look before and after a gesture. `witness enrich` writes checks that say what changes.",
  ),
  // Every recorded spec has views, and its claims are worth exporting without them.
  expect_view(_step, test) {
    const isFirst = test.spec.steps.findIndex(({ action }) => action === 'expect_view') === test.index;
    if (isFirst) test.caveats.push("Views are left out: only Witness's own code compares outlines.");
    return [];
  },
  expect_canvas: refuse("It reads a canvas with Witness's own code. An expect_screenshot step can be exported."),
  capture_baseline: refuse('Playwright Test stores a baseline only with --update-snapshots.'),
  screenshot(step, test) {
    const path = js`test.info().outputPath(${`${fileNameOf(step.name, test.index)}.png`})`;
    const [subject, fullPage] = step.selector ? [test.first(step), undefined] : [test.page(step), step.full];
    return js`await ${subject}.screenshot(${{ path, fullPage, mask: masksOf(step, test) }});`;
  },
  expect_screenshot(step, test) {
    test.caveats.push('Playwright Test keeps baselines of its own: run it once with --update-snapshots.');
    const [subject, fullPage] = step.selector ? [test.first(step), undefined] : [test.page(step), step.full];
    const options = {
      fullPage,
      mask: masksOf(step, test),
      maxDiffPixelRatio: step.threshold ?? DEFAULT_THRESHOLD,
      threshold: Number((step.tolerance / 255).toFixed(3)),
    };
    return js`await expect(${subject}).toHaveScreenshot(${`${fileNameOf(step.name, test.index)}.png`}, ${timed(step, options)});`;
  },
} satisfies Partial<Translators<Step['action']>>;
