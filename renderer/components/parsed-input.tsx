import { Input, type InputProps } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { quoted } from '../../shared/support/words';
import { clockOf } from '../../shared/time/parse';

/** Says why the text of the field beside it was not taken. */
export function NotTaken({ children }: { readonly children: string }): ReactElement {
  return (
    <span className="field-warning" role="status">
      {children}
    </span>
  );
}

interface Props<T> extends Omit<InputProps, 'value' | 'onChange' | 'children'> {
  readonly label: string;
  readonly value: T;
  readonly parse: (text: string) => T | null;
  /** With its article and an example: "a time such as 22:00". */
  readonly expected: string;
  readonly onChange: (value: T) => void;
}

/**
 * Reports a value as soon as the text spells one. While it does not, the value is the one from before the typing,
 * and the text stays with the reason, also after the focus has left.
 */
export function ParsedInput<T extends string | number>({
  label,
  value,
  parse,
  expected,
  onChange,
  ...input
}: Props<T>): ReactElement {
  const [typing, setTyping] = useState<{ text: string; before: T; gave: T; isLeft: boolean } | null>(null);
  // An undo or another control has changed the value since.
  if (typing && typing.gave !== value) setTyping(null);
  const isBlank = typing?.text.trim() === '';
  const isRefused = typing !== null && parse(typing.text) === null && (typing.isLeft || !isBlank);
  const type = (text: string): void => {
    const before = typing?.before ?? value;
    const gave = parse(text) ?? before;
    setTyping({ text, before, gave, isLeft: false });
    if (gave !== value) onChange(gave);
  };
  return (
    <>
      <Input
        {...input}
        aria-label={label}
        aria-invalid={isRefused}
        value={typing?.text ?? String(value)}
        onChange={(_, data) => type(data.value)}
        onBlur={() => setTyping(typing && parse(typing.text) === null ? { ...typing, isLeft: true } : null)}
      />
      {isRefused && (
        <NotTaken>
          {`${isBlank ? 'This' : quoted(typing.text)} is not ${expected}, so it stays ${value}.`}
        </NotTaken>
      )}
    </>
  );
}

/** Text, because the browser's own control shows AM and PM in some locales. */
export function ClockInput(props: Pick<Props<string>, 'label' | 'value' | 'onChange'>): ReactElement {
  return (
    <ParsedInput
      {...props}
      className="number-input"
      placeholder="22:00"
      parse={clockOf}
      expected="a time such as 22:00"
    />
  );
}
