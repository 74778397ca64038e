import { Input, Textarea } from '@fluentui/react-components';
import { useEffect, useId, useRef, useState, type ReactElement } from 'react';
import { checkedCode } from '../../../../shared/modules/design/code';
import { noChange, type Operation } from '../../../../shared/modules/tree/editor';
import { messageOf } from '../../../../shared/support/user-error';
import { Suggestions } from '../../../components/field';
import { retype } from '../../../store/edit/modules';
import { isTypingIn } from '../../../store/workspace/change';
import { noteUnapplied, useWorkingCopy } from '../../../store/workspace/working-copy';

/** Writes a value's code. Undefined removes the value. */
export type WriteCode = (code: string | undefined) => Operation;

interface Props {
  readonly label: string;
  readonly value: string;
  /** It may throw. The text then stays in the field with the reason, and the files stay as they were. */
  readonly write: (text: string) => Operation;
  readonly placeholder?: string | undefined;
  readonly suggestions?: readonly string[] | undefined;
  /** The least number of lines, for a field that takes several. */
  readonly lines?: number | undefined;
  readonly isCode?: boolean;
  readonly onFocus?: () => void;
}

/** Text that reaches the module's files on every keystroke. */
export function LiveInput({
  label,
  value,
  write,
  placeholder,
  suggestions,
  lines,
  isCode,
  onFocus,
}: Props): ReactElement {
  const listId = useId();
  // Keystrokes start again from the files as they were at the first, so they all use the `write` of that moment.
  const [field] = useState({});
  const first = useRef({ write, value });
  const [entered, setEntered] = useState<{ text: string; problem: string | null; over: string } | null>(null);
  const isTyping = useWorkingCopy((copy) => isTypingIn(copy, field));
  const shown =
    entered && (isTyping || (entered.problem !== null && entered.over === value)) ? entered : null;
  const problem = shown?.problem ?? null;
  useEffect(() => {
    noteUnapplied(field, problem === null ? null : label);
    return () => noteUnapplied(field, null);
  }, [field, label, problem]);

  const type = (text: string): void => {
    if (!isTyping) first.current = { write, value };
    const start = first.current;
    try {
      retype(field, () => (text === start.value ? noChange : start.write(text)));
      setEntered({ text, problem: null, over: start.value });
    } catch (error) {
      setEntered({ text, problem: messageOf(error), over: start.value });
    }
  };
  const text = shown?.text ?? value;
  const common = {
    'aria-label': label,
    'aria-invalid': problem !== null,
    className: isCode ? 'code-input' : undefined,
    placeholder,
    value: text,
    onFocus,
    onChange: (_: unknown, data: { value: string }) => type(data.value),
  };
  // It depends on the stored value while typing too, because a change of control would take the focus away.
  const isTall = lines !== undefined || (isTyping && shown ? shown.over : value).includes('\n');
  return (
    <div className="live-input">
      {isTall ? (
        <Textarea {...common} rows={Math.min(16, Math.max(lines ?? 1, text.split('\n').length))} />
      ) : (
        <Input {...common} list={suggestions && listId} />
      )}
      {suggestions && !isTall && <Suggestions id={listId} values={suggestions} />}
      {problem !== null && (
        <span className="field-warning" role="alert">
          {problem} What you typed has not been applied.
        </span>
      )}
    </div>
  );
}

type CodeProps = Omit<Props, 'value' | 'write' | 'isCode'> & {
  readonly code: string | undefined;
  readonly write: WriteCode;
  /** Else emptying the field removes the value. */
  readonly isRequired?: boolean | undefined;
};

export function CodeInput({ code, write, isRequired, ...rest }: CodeProps): ReactElement {
  return (
    <LiveInput
      {...rest}
      isCode
      value={code ?? ''}
      write={(text) => write(text.trim() === '' && !isRequired ? undefined : checkedCode(text))}
    />
  );
}

/** The lines that hold something. */
export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
