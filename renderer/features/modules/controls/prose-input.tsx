import { useState, type ReactElement } from 'react';
import { shownTextOf, withText } from '../../../../shared/modules/design/value-code';
import { CodeInput, LiveInput, type WriteCode } from './live-input';

interface Props {
  readonly label: string;
  readonly code: string | undefined;
  readonly write: WriteCode;
  readonly isRequired?: boolean;
}

/** A description or a message. One with anything computed in it stays code. */
export function ProseInput({ label, code, write, isRequired }: Props): ReactElement {
  const text = shownTextOf(code);
  // It stays code while it is being typed, even once nothing in it is computed.
  const [isCode, setCode] = useState(false);
  if (isCode || (code !== undefined && text === undefined))
    return (
      <CodeInput
        label={label}
        code={code}
        write={write}
        isRequired={isRequired}
        onFocus={() => setCode(true)}
        lines={2}
      />
    );
  return (
    <LiveInput
      label={label}
      lines={2}
      value={text ?? ''}
      write={(typed) => write(typed === '' && !isRequired ? undefined : withText(code, typed))}
    />
  );
}
