import { Tag, TagGroup } from '@fluentui/react-components';
import { useId, useState, type ReactElement } from 'react';
import { commasAndSpaces, itemOf, piecesOf } from '../../shared/support/typed-list';
import { Suggestions } from './field';

interface Props {
  readonly label: string;
  readonly values: readonly (string | number | boolean)[] | undefined;
  readonly placeholder?: string;
  readonly suggestions?: readonly string[];
  readonly onChange: (values: string[]) => void;
  /** What ends an item, besides Enter. An item that holds it is typed in double quotes. */
  readonly separators?: RegExp;
}

/** A list of short texts. What is being typed is already its last item, so a save never misses it. */
export function TokenInput({
  label,
  placeholder,
  suggestions,
  onChange,
  separators = commasAndSpaces,
  ...props
}: Props): ReactElement {
  const values = (props.values ?? []).map(String);
  const listId = useId();
  const [typed, setTyped] = useState('');
  // After an undo, the typed text is no longer in the list.
  const isListed = itemOf(typed) === values.at(-1);
  const unfinished = isListed || typed.trim() === '"' ? typed : '';
  const tokens = isListed ? values.slice(0, -1) : values;

  const enter = (text: string): void => {
    const parts = piecesOf(text, separators);
    setTyped(parts.at(-1) ?? '');
    const next = [...tokens, ...parts.map(itemOf).filter(Boolean)];
    if (isListed || next.length > tokens.length) onChange(next);
  };
  const settle = (): void => setTyped('');

  return (
    <div className="token-input">
      {tokens.length > 0 && (
        <TagGroup
          size="small"
          aria-label={`Chosen: ${label}`}
          onDismiss={(_, { value }) => onChange(values.toSpliced(Number(value), 1))}
        >
          {tokens.map((token, index) => (
            <Tag key={index} value={String(index)} dismissible dismissIcon={{ 'aria-label': 'Remove' }}>
              {token}
            </Tag>
          ))}
        </TagGroup>
      )}
      <input
        aria-label={label}
        placeholder={tokens.length > 0 ? undefined : placeholder}
        list={suggestions && listId}
        value={unfinished}
        onChange={(event) => enter(event.target.value)}
        onBlur={settle}
        onPaste={(event) => {
          // A single-line input would turn the line ends of a pasted column into spaces.
          const pasted = event.clipboardData.getData('text');
          if (!pasted.includes('\n')) return;
          event.preventDefault();
          const { selectionStart, selectionEnd } = event.currentTarget;
          enter(
            `${unfinished.slice(0, selectionStart ?? 0)}${pasted}${unfinished.slice(selectionEnd ?? 0)}\n`,
          );
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter') settle();
          if (event.key === 'Backspace' && !unfinished && !event.repeat && tokens.length > 0)
            onChange(tokens.slice(0, -1));
        }}
      />
      {suggestions && <Suggestions id={listId} values={suggestions} />}
    </div>
  );
}
