import { Button, Checkbox } from '@fluentui/react-components';
import { Add16Regular, Dismiss16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Operation } from '../../../../shared/modules/tree/editor';
import { IconButton } from '../../../components/icon-button';
import { change } from '../../../store/edit/modules';

interface AddProps {
  readonly children: string;
  /** For a screen reader, where the text alone does not say to what. */
  readonly label?: string;
  readonly onClick: () => void;
}

export function AddButton({ children, label, onClick }: AddProps): ReactElement {
  return (
    <Button size="small" className="add-button" icon={<Add16Regular />} aria-label={label} onClick={onClick}>
      {children}
    </Button>
  );
}

export function RemoveButton({
  what,
  remove,
}: {
  readonly what: string;
  readonly remove: () => Operation;
}): ReactElement {
  return (
    <IconButton
      label={`Remove ${what}`}
      size="small"
      icon={<Dismiss16Regular />}
      onClick={() => change(remove)}
    />
  );
}

interface TickProps {
  readonly label: string;
  readonly checked: boolean;
  readonly write: (checked: boolean) => Operation;
  readonly fullLabel?: string;
}

export function Tick({ label, checked, write, fullLabel }: TickProps): ReactElement {
  return (
    <Checkbox
      label={label}
      aria-label={fullLabel}
      checked={checked}
      onChange={() => change(() => write(!checked))}
    />
  );
}
