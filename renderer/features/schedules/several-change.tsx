import { Input } from '@fluentui/react-components';
import { useId, type ReactElement } from 'react';
import { services } from '../../../shared/schedule/services';
import { choicesOf, Dropdown } from '../../components/choices';
import { FormRow, Suggestions } from '../../components/field';

const [kb, mask] = ['5034439, 5034441', 'kernel*'];

/** Each is the beginning of an assignment, as the command line takes it. */
const changes = [
  { value: 'windows.exclude+=', label: 'Exclude a KB', example: kb },
  { value: 'windows.exclude-=', label: 'Stop excluding a KB', example: kb },
  { value: 'windows.include+=', label: 'Include a KB', example: kb },
  { value: 'windows.include-=', label: 'Stop including a KB', example: kb },
  { value: 'linux.exclude+=', label: 'Exclude a package', example: mask },
  { value: 'linux.exclude-=', label: 'Stop excluding a package', example: mask },
  { value: 'linux.include+=', label: 'Include a package', example: mask },
  { value: 'linux.include-=', label: 'Stop including a package', example: mask },
  { value: 'reboot=', label: 'Set the reboot setting', example: '' },
  { value: 'durationMinutes=', label: 'Set the length', example: '180 (minutes) or 3h' },
  { value: 'localTime=', label: 'Set the time of day', example: '22:00' },
  { value: 'ring=', label: 'Set the ring', example: 'prod' },
] as const;

interface Change {
  readonly field: (typeof changes)[number]['value'];
  readonly text: string;
}

const exampleOf = (field: Change['field']): string | undefined =>
  changes.find(({ value }) => value === field)?.example;

export const firstChange: Change = { field: 'windows.exclude+=', text: '' };

export function assignmentOf({ field, text }: Change): string | null {
  return text.trim() ? field + text : null;
}

interface Props {
  readonly change: Change;
  readonly rings: readonly string[];
  readonly onChange: (change: Change) => void;
}

export function ChangeRow({ change: { field, text }, rings, onChange }: Props): ReactElement {
  const listId = useId();
  return (
    <FormRow label="Change">
      <div className="several-controls">
        <Dropdown
          label="What to change"
          choices={changes}
          value={field}
          onChange={(value) =>
            onChange({ field: value, text: exampleOf(value) === exampleOf(field) ? text : '' })
          }
        />
        {field === 'reboot=' ? (
          <Dropdown
            label="Value"
            choices={choicesOf<string>(services['update-manager'].patching?.reboots ?? [])}
            value={text}
            onChange={(value) => onChange({ field, text: value })}
          />
        ) : (
          <Input
            aria-label="Value"
            placeholder={`Such as ${exampleOf(field)}`}
            list={listId}
            value={text}
            onChange={(_, { value }) => onChange({ field, text: value })}
          />
        )}
        <Suggestions id={listId} values={field === 'ring=' ? rings : []} />
      </div>
    </FormRow>
  );
}
