import { Button, Input, Spinner } from '@fluentui/react-components';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { ask } from '../store/host';
import { attempt } from '../store/ui';
import { FormRow, Suggestions } from './field';
import { Question } from './question';
import { useWork, WorkProblem } from './work';

interface Props {
  readonly title: string;
  readonly action: string;
  /** If it throws, the dialog stays, with all that was typed and the reason. */
  readonly submit: () => Promise<void> | void;
  readonly onClose: () => void;
  readonly isWide?: boolean;
  readonly children: ReactNode;
}

export function FormDialog({ title, action, submit, onClose, isWide, children }: Props): ReactElement {
  const formId = useId();
  const { isBusy, problem, run, dropProblem } = useWork();
  const cancel = (): void => {
    if (isBusy) attempt(ask('terraform.cancel', null));
    onClose();
  };
  return (
    <Question
      title={title}
      isWide={isWide}
      onCancel={cancel}
      actions={
        <Button
          appearance="primary"
          type="submit"
          form={formId}
          disabledFocusable={isBusy}
          icon={isBusy ? <Spinner size="extra-tiny" /> : undefined}
        >
          {action}
        </Button>
      }
    >
      <form
        id={formId}
        className="stack dialog-form"
        onChange={dropProblem}
        onSubmit={(event) => {
          event.preventDefault();
          // A field that has refused its text still holds its old value, which the user does not mean.
          const refusing = event.currentTarget.querySelector<HTMLElement>('[aria-invalid=true]');
          if (refusing) return refusing.focus();
          run(async () => {
            await submit();
            onClose();
          });
        }}
      >
        {children}
      </form>
      <WorkProblem problem={problem} />
    </Question>
  );
}

interface RowProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly placeholder?: string;
  readonly hint?: ReactNode;
  readonly suggestions?: readonly string[];
}

export function TextRow({ label, value, onChange, placeholder, hint, suggestions }: RowProps): ReactElement {
  const listId = useId();
  return (
    <FormRow label={label} hint={hint}>
      <Input
        aria-label={label}
        value={value}
        placeholder={placeholder}
        list={suggestions && listId}
        onChange={(_, data) => onChange(data.value)}
      />
      {suggestions && <Suggestions id={listId} values={suggestions} />}
    </FormRow>
  );
}

/** The text fields of a dialog, and the props that bind a row to one of them. */
export function useTexts<Key extends string>(
  initial: Record<Key, string>,
): [Record<Key, string>, (key: Key) => Pick<RowProps, 'value' | 'onChange'>] {
  const [texts, setTexts] = useState(initial);
  return [
    texts,
    (key) => ({
      value: texts[key],
      onChange: (value) => setTexts((before) => ({ ...before, [key]: value })),
    }),
  ];
}
