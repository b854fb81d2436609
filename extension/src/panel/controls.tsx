// The panel's buttons, fields and screen layout.
import { coloursIn, Icon, type IconName, Swatch } from '@witness/report-ui/parts';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** `square` shows the icon alone. */
  look?: string;
  disabled?: boolean;
  /** Says more than the label, on hover and to a screen reader. */
  title?: string;
  /** Both clicks of a double-click count. Otherwise the second doesn't, as it may land on what the first brought there. */
  repeats?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
}

export function Button({ label, icon, look = '', disabled, title, repeats, onClick }: ButtonProps): VNode {
  const name = look.includes('square') ? label : undefined;
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={`button ${look}`}
      aria-label={name}
      title={title ?? name}
      disabled={disabled}
      onClick={(event) => (event.detail > 1 && !repeats ? event.preventDefault() : onClick?.())}
    >
      {icon && <Icon name={icon} />}
      {!name && label}
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  hint?: string;
  example?: string;
  suggestions?: string[];
  isCode?: boolean;
}

export function Field({ label, value, onInput, hint, example, suggestions, isCode }: FieldProps): VNode {
  const id = useId();
  const [colour] = coloursIn(value);
  const shared = {
    id,
    value,
    class: `input ${isCode ? 'code' : ''}`,
    placeholder: example,
    spellcheck: false,
    'aria-describedby': hint && `${id}-hint`,
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="entry-box">
        {colour && <Swatch colour={colour} />}
        {/* An input would drop the line breaks. */}
        {value.includes('\n') ? (
          <textarea {...shared} onInput={(event) => onInput(event.currentTarget.value)} />
        ) : (
          <input
            {...shared}
            list={suggestions && `${id}-list`}
            autocomplete="off"
            onInput={(event) => onInput(event.currentTarget.value)}
          />
        )}
      </div>
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      )}
      {hint && (
        <p id={`${id}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Tick({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): VNode {
  return (
    <label class="choice">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface ChoicesProps<Value extends string> {
  label: string;
  options: readonly Value[];
  value: Value;
  onChange: (value: Value) => void;
  look: 'segments' | 'selectors';
}

export function Choices<Value extends string>({ label, options, value, onChange, look }: ChoicesProps<Value>): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend class={look === 'segments' ? 'spoken' : undefined}>{label}</legend>
      <div class={look}>
        {options.map((option) => (
          <label key={option} class={look === 'selectors' ? 'choice' : undefined}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {option}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Takes the focus when it appears, and gives it back when it goes, so that a keyboard never loses its place. */
export function useFocusWithin<Part extends HTMLElement>(selector: string): RefObject<Part | null> {
  const part = useRef<Part>(null);
  useLayoutEffect(() => {
    const earlier = document.activeElement as HTMLElement | null;
    part.current?.querySelector<HTMLElement>(selector)?.focus();
    return () => {
      queueMicrotask(() => {
        for (const place of [earlier, document.querySelector('main')]) {
          if (document.activeElement === document.body) place?.focus({ preventScroll: true });
        }
      });
    };
  }, []);
  return part;
}

interface ScreenProps {
  header?: ComponentChildren;
  footer?: ComponentChildren;
  children: ComponentChildren;
}

export function Screen({ header, footer, children }: ScreenProps): VNode {
  const screen = useFocusWithin<HTMLDivElement>('main');
  return (
    <div class="screen" ref={screen}>
      {header && <header>{header}</header>}
      <main tabIndex={-1}>{children}</main>
      {footer && <footer>{footer}</footer>}
    </div>
  );
}

export function TitleBar({ title, onBack }: { title: string; onBack: () => void }): VNode {
  return (
    <div class="title-bar">
      <Button label="Back" icon="back" look="quiet square" onClick={onBack} />
      <h1>{title}</h1>
    </div>
  );
}
