import { Input } from '@fluentui/react-components';
import { useEffect, useId, useRef, type ReactElement, type ReactNode, type RefObject } from 'react';
import { pathStartsWith, type JsonPath } from '../../shared/support/json';
import { typeValue, useValueAt } from '../store/edit/values';
import { useUi } from '../store/ui';
import { UnknownValue, useCodeField } from './code-field';
import { FindingNotes, useFindingsAt } from './findings';

/** Focuses the first control inside the element when the user is sent to this path. */
export function useReveal(path: JsonPath): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const isWanted = useUi(({ revealing }) => revealing !== null && pathStartsWith(revealing, path));
  useEffect(() => {
    // A field further in has had its turn first, and may have answered.
    if (!isWanted || !useUi.getState().revealing) return;
    const control = element.current?.querySelector<HTMLElement>('input, select, button');
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
    element.current?.scrollIntoView({ block: 'nearest' });
    useUi.setState({ revealing: null });
  }, [isWanted]);
  return element;
}

interface RowProps {
  readonly label: string;
  readonly hint?: ReactNode;
  readonly children: ReactNode;
  readonly notes?: ReactNode;
}

/** A labelled line of a form. */
export function FormRow({ label, hint, children, notes }: RowProps): ReactElement {
  const id = useId();
  return (
    <div className="form-row" role="group" aria-labelledby={id}>
      <span id={id} className="form-label">
        {label}
      </span>
      <div className="stack tight">
        {children}
        {hint && <span className="hint">{hint}</span>}
        {notes}
      </div>
    </div>
  );
}

/** The line for one value of the project or of a schedule in code, with the problems found in it. */
export function Field({ path, ...row }: Omit<RowProps, 'notes'> & { readonly path: JsonPath }): ReactElement {
  const findings = useFindingsAt(path);
  const { isUnknown, lock } = useCodeField(path);
  const notes = (
    <>
      {lock !== null && !isUnknown && <span className="hint wrapping">{lock}</span>}
      <FindingNotes findings={findings} />
    </>
  );
  return (
    <div ref={useReveal(path)}>
      {isUnknown ? (
        <FormRow label={row.label} notes={notes}>
          <UnknownValue path={path} />
        </FormRow>
      ) : (
        <FormRow {...row} notes={notes} />
      )}
    </div>
  );
}

interface TextProps {
  readonly path: JsonPath;
  readonly label: string;
  readonly placeholder?: string;
  readonly suggestions?: readonly string[];
  /** An optional value is removed from the file when it is emptied. */
  readonly isRequired?: boolean;
  readonly className?: string;
}

export function Suggestions({
  id,
  values,
}: {
  readonly id: string;
  readonly values: readonly string[];
}): ReactElement {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

export function TextInput({
  path,
  label,
  placeholder,
  suggestions,
  isRequired,
  className,
}: TextProps): ReactElement {
  const value = useValueAt(path);
  const listId = useId();
  return (
    <>
      <Input
        className={className}
        aria-label={label}
        placeholder={placeholder}
        list={suggestions && listId}
        value={typeof value === 'string' ? value : ''}
        onChange={(_, data) => typeValue(path, data.value || (isRequired ? '' : undefined))}
      />
      {suggestions && <Suggestions id={listId} values={suggestions} />}
    </>
  );
}

export function TextField({ hint, ...input }: TextProps & { readonly hint?: ReactNode }): ReactElement {
  return (
    <Field path={input.path} label={input.label} hint={hint}>
      <TextInput {...input} />
    </Field>
  );
}

interface SectionProps {
  readonly title: string;
  readonly action?: ReactNode;
  readonly children?: ReactNode;
}

export function Section({ title, action, children }: SectionProps): ReactElement {
  return (
    <section className="form-section" aria-label={title}>
      <div className="section-heading">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}
